//! Words that hint at what a prompt asks, in lower case. They only order the search, so a language that is missing here
//! costs time and nothing else.

use std::sync::LazyLock;

use regex::Regex;

macro_rules! pattern {
    ($name:ident, $($source:expr),+) => {
        pub static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&[$($source),+].join("|")).expect("a valid pattern"));
    };
}

pattern!(
    PAUSE,
    r"(press|hit|push) (the |<|\[|')?(enter|return|any key|a key)\S* *(key )?(to|for|when|$|\.)",
    r"(appuyez|presione|pulse|pulsa|pressione|aperte|premi|drücke|нажмите)\w* .{0,16}(entrée|touche|enter|intro|tecla|invio|tast[eo]|клавиш)\w* (pour|para|per|um|для|чтобы)"
);
pattern!(GO_ON, r"(continue|keep playing|go on)\b.*(\?|y/n)");
pattern!(
    MOVE,
    r"\bmove\b|position|\brow\b|\bcol(umn)?\b|\bcell|square|\bspot|\bslot|coordinate|\bplace\b|\bturn\b",
    r"[01] *(-|to|\.\.|and|a|à|y|e|et|bis|до|~) *[89]",
    r"\bcoup\b|\bcase\b|ligne|jugada|movimiento|casilla|\bfila\b|posici|posiç|jogada|linha|mossa|casella|posizion|\briga\b",
    r"coorden|coordonn|koordinat|współrzęd|координат|\bzug\b|\bfeld|zeile|\bruch|\bpole\b|wiersz|\bход\b|клетк|строк|\bbaris\b|satır|位置|坐标|落子"
);
pattern!(COORDINATE, r"\b(row|col|column)\b|[ck]oord[ieo]n|współrzęd|координат");
pattern!(FILE, r"\bfile|\bpath\b|fichier|archivo|arquivo|datei|файл");
pattern!(NAME, r"\bname\b|\b(pré)?nom\b|\bnombre:|(tu|su) nombre|\bnome\b|\bimi[eę]\b|\bимя|\bnama\b|名字|姓名");
pattern!(
    SIZE,
    r"\bsize\b|dimension|how (big|large|many (rows|col))|number of (rows|col)|value of n\b|enter n\b|in a row|per side",
    r"side length|length of|how many squares|\bn ?x ?n\b|\bwidth|taille|tamaño|tamanho|größe|rozmiar|размер",
    r"(n[uú]mero|nombre) d[ei] (linha|fila|ligne|righe|col)|liczb. (wiersz|kolumn)|(число|количество) (строк|столб)"
);
pattern!(DEPTH, r"\bdepth|look.?ahead|\bplies|profond|profund|tiefe|głębok|глубин|深度");
pattern!(
    LEVEL,
    r"difficult|\blevel|\beasy|\bhard|strength|di[f]+icol|dificul|niveau|n[ií]vel|livello|schwierig|poziom|сложност|难度"
);
pattern!(
    FIRST,
    r"\bfirst\b|\b1\)?st\b|\bsecond\b|who (will |should )?(start|begin)|(want|like|wish) to (start|begin)",
    r"premier|commenc|primer|primeir|empie[zc]|empezar|comien[zc]|come[cç]|\bprimo\b|inizia|zuerst|anfang|beginn(en|t)",
    r"pierwsz|zaczyna|перв|先"
);
pattern!(
    MARK,
    r"\bx\W{0,3}(\w{1,4}\W{1,3}|/|,|\|)\W{0,3}[o0]\b|\bo\W{0,3}(\w{1,4}\W{1,3}|/|,|\|)\W{0,3}x\b",
    r"(pick|choose|select|which|your).{0,20}(symbol|letter|marker|piece|character|side|sign)\b",
    r"(s[iíy]mbol|letter|marker|character|token).{0,20}(repr[eé]sent|stand for)"
);
pattern!(SYMBOL, r"symbol|\b(type|enter|press|input)\W+x\b|\bx\W{0,3}(or|/|,|\||to|for)\b");
pattern!(YES_NO, r"\by(es)?\W{0,3}(/|or|,|\|)\W{0,3}no?\b|\[y\]");
pattern!(ASKS_YOU, r"^(do|would|are|shall) you");
pattern!(PERSON, r"^(human|player|person)$");
pattern!(PLAYERS, r"how many (human )?players|number of (human )?players");
pattern!(PRUNING, r"alpha|prun|\bab\b");
pattern!(UNPRUNED, r"without|\bno (alpha|prun)|\bplain");
pattern!(
    HARDEST,
    r"impos+[ií]b|imposs[ií]vel|unbeatable|invincib|imbat|mini?-?max|perfe[ck]t|expert|insane|master|optimal|\bgod|unmöglich"
);
pattern!(HARD, r"\bhard|difficult\b|smart|advanced|dif+[ií]cil|schwer|trudny|сложный|困难");
pattern!(
    MACHINE,
    r"comput|\bai\b|a\.i|\bcpu\b|\bbot\b|machine|single|(one|1).?player|\bpc\b|\bcomp\b",
    r"\bia\b|\bki\b|ordinateur|ordenador|m[aá]quina|komputer|компьют|电脑|人机"
);
pattern!(
    WANTED,
    r"\bplay\b|\bstart|new game|3 ?x ?3|\bfirst|\byes\b|\bx\b|\byou\b|human|player|user",
    r"jou[e]+r|jug[a]+r|jogar|gioca|spiel|graj|игра"
);
pattern!(
    UNWANTED,
    r"quit|exit|help|instruction|rules|about|credit|(two|2).?(player|human)|multi|friend|watch|([4-9]|\d\d) ?x ?\d",
    r"\b1 ?(vs?|x) ?1\b|\bpvp\b|\bsalir|\bsair|\besci|beenden|выход|退出"
);
pattern!(WEAK, r"easy|random|medium|normal|beginner|dumb|novice|f[aá]cil|leicht|łatwy|л[её]гк|简单");

/// The last lines of some output that have letters in them.
pub fn worded_lines(output: &str, count: usize) -> Vec<String> {
    let output = crate::text::without_escapes(output);
    let worded = output.lines().rev().filter(|line| line.contains(char::is_alphabetic));
    let mut lines: Vec<String> = worded.take(count).map(|line| line.trim().to_owned()).collect();
    lines.reverse();
    lines
}
