"""Other words for what a program says."""

import re
from dataclasses import dataclass

TONGUES = ["English", "French", "Spanish", "German", "Portuguese", "Italian", "Russian", "Chinese"]

# A run of words. It stops at a mark, a key or a format's field, since those carry facts.
WORDS = re.compile(r"(?<![%\\{\w])(?![XOCQ]\b)[A-Za-z][A-Za-z']+(?: (?![XOCQ]\b)[A-Za-z][A-Za-z']*)*(?![\w}])")

# The grader promises to understand opening questions and menus in English only.
OPENING = re.compile(
    r"size|how big|side|number of|n x n|name|first\?|again \(|again\?|select|algorithm|players?\\n|human\\n|normal"
    r"|alpha|prun|file|password|quit|\(\w\)\w|type:|letter|symbol",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Meaning:
    pattern: str
    # One for each of TONGUES, between bars. They hold no digits or punctuation, which `confirm` compares.
    phrases: str


# The first that matches is taken.
MEANINGS = [
    Meaning(
        r"taken|occupied|filled|not available|not an open",
        "Somebody is there already|Case déjà occupée|Casilla ocupada|Das Feld ist besetzt|Casa ocupada"
        "|Casella occupata|Клетка занята|该位置已被占用",
    ),
    Meaning(
        r"invalid|illegal|bad move|not a |not on|can'?t|not allowed|no good|out of bounds",
        "That will not do|Coup invalide|Jugada no válida|Ungültiger Zug|Jogada inválida|Mossa non valida"
        "|Неверный ход|输入无效",
    ),
    Meaning(r"try again", "have another go|réessayez|otra vez|noch einmal|tente de novo|riprova|ещё раз|请重试"),
    Meaning(
        r"(computer|cpu|ai|bot) (has moved|plays|moves|takes|chose|move)|my move|i choose",
        "The machine goes|Je joue|La máquina juega|Der Rechner zieht|O computador joga|Il computer gioca"
        "|Ход компьютера|电脑落子",
    ),
    Meaning(
        r"\brow\b.*\bcol",
        "Give the line and then the column|Entrez la ligne et la colonne|Introduce fila y columna"
        "|Zeile und Spalte eingeben|Digite linha e coluna|Inserisci riga e colonna|Введите строку и столбец"
        "|请输入行和列",
    ),
    Meaning(r"\brow\b", "Which line|Ligne|Fila|Zeile|Linha|Riga|Строка|行"),
    Meaning(r"\bcol(umn)?\b", "Across|Colonne|Columna|Spalte|Coluna|Colonna|Столбец|列"),
    Meaning(
        r"your (move|square|turn)|pick a|enter a move",
        "Over to you|À vous de jouer|Tu turno|Du bist dran|Sua vez|Tocca a te|Ваш ход|轮到你了",
    ),
    Meaning(
        r"new game|start(ing)? over|restart|clears",
        "begin afresh|nouvelle partie|nueva partida|neues Spiel|novo jogo|nuova partita|новая игра|新游戏",
    ),
    Meaning(r"\b(tie|tied|draw|nobody)\b", "Honours even|Match nul|Empate|Unentschieden|Deu velha|Pareggio|Ничья|平局"),
    Meaning(r"\b(wins?|won|winner)\b", "takes the game|a gagné|gana|gewinnt|venceu|ha vinto|победил|获胜"),
    Meaning(
        r"\btree\b",
        "What was searched|Arbre de recherche|Árbol de juego|Spielbaum|Árvore de busca|Albero di gioco"
        "|Дерево игры|博弈树",
    ),
    Meaning(r"\b(value|val|score)\b", "worth|valeur|valor|Wert|valor|valore|оценка|分值"),
    Meaning(r"\bboard\b", "Position now|Plateau|Tablero|Spielfeld|Tabuleiro|Griglia|Поле|棋盘"),
    Meaning(r"^enter$", "Give|Entrez|Introduce|Eingabe|Digite|Inserisci|Введите|请输入"),
    Meaning(r"^or$", "or else|ou|o bien|oder|ou|oppure|или|或"),
]


def translated(literal: str, tongue: str) -> str:
    def phrase(words: re.Match[str]) -> str:
        meaning = next((known for known in MEANINGS if re.search(known.pattern, words[0], re.IGNORECASE)), None)
        return meaning.phrases.split("|")[TONGUES.index(tongue)] if meaning else words[0]

    return literal if OPENING.search(literal) else literal[0] + WORDS.sub(phrase, literal[1:-1]) + literal[-1]
