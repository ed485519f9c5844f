//! Reads the simulator's addresses, and asks the engine what each page needs.

use axum::http::StatusCode;

use super::exchange::{Fields, Refusal, WebAnswer, page, redirect};
use crate::engine::tree::Walker;
use crate::engine::{Order, opps, solvable};
use crate::game::{Board, Mark, Position, SmallBoard, Square, board_file};
use crate::report::html::simulator::{self, Setup, Tab};
use crate::suite::Variant;

/// `posted` is a paste of arrays, which may be too long for an address.
pub fn answer(tab: Tab, query: &Fields, posted: Option<&str>, variant: &Variant) -> WebAnswer {
    if tab == Tab::Selfplay {
        return selfplay(query, variant);
    }
    let mut setup = read_setup(tab, query, variant)?;
    if let Some(text) = query.get("file") {
        match read_file(&setup, text) {
            Ok(position) => return redirect(&setup.address(&position)),
            Err(cause) => setup.refused = Some((text.to_owned(), cause)),
        }
    }
    if !tab.searches() {
        let (selected, pasted) = (read_square(query, "square", &setup.position.board)?, posted.or(query.get("arrays")));
        return drawn(&setup, simulator::arrays_page(&setup, selected, pasted));
    }
    match solvable(&setup.position, variant.horizon().as_ref()) {
        Ok(board) if tab == Tab::Play => play(&setup, board, query),
        Ok(board) => tree(&setup, board, query),
        Err(cause) => page(StatusCode::BAD_REQUEST, simulator::unsearchable_page(&setup, &cause)),
    }
}

fn read_setup(tab: Tab, query: &Fields, variant: &Variant) -> Result<Setup, Refusal> {
    let wanted = if tab.searches() { "a board of at most 64 squares" } else { "a square board of size 3 to 26" };
    let fits = |board: &Board| tab.searches() || board.check_square().is_ok();
    let board =
        query.read("board", &format!("{wanted}, such as `XO-/-X-/--O`"), |text| text.parse().ok().filter(fits))?;
    let mover = query.read("mover", "X or O", read_mark)?.unwrap_or(Mark::X);
    let editing = query.read("click", "`edit`", |mode| (mode == "edit").then_some(()))?.is_some();
    let setting = match tab {
        Tab::Play => read_engine(query)?.map(|mark| ("engine", mark.to_string())),
        Tab::Tree => read_search(query)?.map(|order| ("search", order.to_string())),
        Tab::Arrays | Tab::Selfplay => None,
    };
    let position =
        Position::new(board.unwrap_or_else(|| Board::blank(tab.first_shape(variant))), mover).under(tab.rule(variant));
    Ok(Setup { tab, variant: variant.clone(), position, kept: read_kept(query)?, editing, setting, refused: None })
}

fn read_mark(text: &str) -> Option<Mark> {
    text.parse().ok().and_then(Mark::from_letter)
}

fn read_engine(query: &Fields) -> Result<Option<Mark>, Refusal> {
    query.read("engine", "X or O", read_mark)
}

fn read_search(query: &Fields) -> Result<Option<Order>, Refusal> {
    let read = |name: &str| {
        Order::ALL.into_iter().map(Some).chain([None]).find(|order| order.map_or("minimax", Order::name) == name)
    };
    Ok(query.read("search", "minimax, row-major or threats", read)?.flatten())
}

fn read_square(query: &Fields, name: &str, board: &Board) -> Result<Option<Square>, Refusal> {
    query.read(name, "a square of the board, such as `1,2`", |text| {
        text.parse().ok().filter(|&square| board.contains(square))
    })
}

fn read_file(setup: &Setup, text: &str) -> Result<Position, String> {
    let position = board_file::parse(text).map_err(|problem| problem.to_string())?;
    let position = position.under(setup.tab.rule(&setup.variant));
    match setup.tab.searches() {
        true => solvable(&position, setup.variant.horizon().as_ref()).map(|_| position),
        false => position.board.check_square().map(|()| position),
    }
}

fn read_kept(query: &Fields) -> Result<Option<Position>, Refusal> {
    query.read("kept", "a board and its mover", |text| text.parse().ok())
}

fn drawn(setup: &Setup, html: String) -> WebAnswer {
    page(if setup.refused.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::OK }, html)
}

fn selfplay(query: &Fields, variant: &Variant) -> WebAnswer {
    let size = query
        .read("size", "a number from 3 to 26", |text| text.parse().ok().filter(|size| Board::SIZES.contains(size)))?;
    let game = opps::selfplay(variant.opps.scoring(), size.unwrap_or(3));
    let end = game.turns.len() + 1;
    let in_game = |text: &str| text.parse().ok().filter(|number| (1..=end).contains(number));
    let number = query.read("move", &format!("a number from 1 to {end}"), in_game)?;
    page(StatusCode::OK, simulator::selfplay_page(&game, number.unwrap_or(1), read_kept(query)?.as_ref(), variant))
}

fn play(setup: &Setup, board: SmallBoard, query: &Fields) -> WebAnswer {
    let horizon = setup.variant.horizon();
    let (position, engine, mut walker) =
        (&setup.position, read_engine(query)?, Walker::assisted(None, horizon.as_ref()));
    let root = walker.root(board, position.mover);
    let children = walker.branches(&root).children;
    // Of equal moves, one that ends the game comes first.
    let best = children.iter().filter(|child| child.value == root.value).min_by_key(|child| !child.is_finished());
    match best.and_then(|child| child.square).filter(|_| engine == Some(position.mover) && !setup.editing) {
        Some(square) => {
            redirect(&format!("{}&last={},{}", setup.address(&position.play(square)), square.row, square.col))
        }
        None => drawn(
            setup,
            simulator::play_page(setup, &root, &children, engine, read_square(query, "last", &position.board)?),
        ),
    }
}

fn tree(setup: &Setup, board: SmallBoard, query: &Fields) -> WebAnswer {
    let pruning = read_search(query)?;
    let squares =
        |text: &str| text.split_terminator('/').map(|step| step.parse().ok()).collect::<Option<Vec<Square>>>();
    let path = query.read("path", "moves such as `1,1/0,2`", squares)?.unwrap_or_default();
    let horizon = setup.variant.horizon();
    let mut walker = Walker::assisted(pruning, horizon.as_ref());
    let root = walker.root(board, setup.position.mover);
    let mut opened = vec![(root, walker.branches(&root))];
    for square in path {
        let mut children = opened.last().into_iter().flat_map(|(_, branches)| &branches.children);
        let absent =
            || Refusal::bad(format!("The path's move {square} is not in this tree: it is illegal, or it is cut."));
        let node = *children.find(|child| child.square == Some(square)).ok_or_else(absent)?;
        opened.push((node, walker.branches(&node)));
    }
    drawn(setup, simulator::tree_page(setup, pruning, &opened))
}
