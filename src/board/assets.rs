//! The page's files, embedded in the program.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "api.js" "board/board.js" "board/cells.js" "board/entry.js" "board/pieces.js"
    "board/viewport.js" "dialogs/chooser.js" "dialogs/files.js" "dialogs/shelf.js"
    "drawing/chart.js" "drawing/diagram.js" "drawing/dom.js" "drawing/drawing.css"
    "drawing/geometry.js" "drawing/looks.js" "drawing/notation.js" "drawing/shapes.js"
    "drawing/sprites.js" "game/game.js" "game/keeper.js" "game/place.js" "game/reviewer.js"
    "game/seats.js" "game/swap2.js" "icon.svg" "index.html" "keys.js" "main.js" "messages.js"
    "modes/analyse.js" "modes/play.js" "modes/replay.js" "modes/review.js" "modes/setup.js"
    "panels/editing.js" "panels/exchange.js" "panels/graph.js" "panels/lines.js" "panels/listing.js"
    "panels/moves.js" "panels/players.js" "panels/press.js" "panels/report.js" "storage.js"
    "style/board.css" "style/dialogs.css" "style/layout.css" "style/panels.css" "style/theme.css"
    "table.js" "types.js"
};

pub async fn serve(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty());
    match FILES.iter().find(|&&(name, _)| name == wanted.unwrap_or("index.html")) {
        Some(&(name, text)) => ([(CONTENT_TYPE, content_type(name))], text).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::*;

    fn files_in(folder: &Path) -> Vec<PathBuf> {
        let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
        let shown =
            paths.filter(|path| !path.file_name().unwrap().to_str().unwrap().starts_with('.'));
        shown.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let page = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/board/page"));
        let on_disk: BTreeSet<_> = files_in(page).into_iter().collect();
        assert_eq!(on_disk, FILES.iter().map(|(name, _)| page.join(name)).collect());
    }
}
