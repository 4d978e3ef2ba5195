//! Web pages that are one file and need no server. They draw with the board page's modules.

use serde::Serialize;

macro_rules! drawing {
    ($($name:literal)*) => { concat!($(include_str!(concat!("board/page/drawing/", $name))),*) };
}

const DRAWING_STYLE: &str = drawing!("drawing.css");
/// Each comes after those that it imports.
const DRAWING_MODULES: &str = drawing! {
    "dom.js" "notation.js" "geometry.js" "looks.js" "shapes.js" "sprites.js" "diagram.js" "chart.js"
};

/// Makes text safe in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.to_owned(), |text, &(mark, entity)| text.replace(mark, entity))
}

/// An element that holds only text.
pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text))
}

/// Replaces each `$slot$` in one pass, so that a name that looks like a slot stays as it is.
pub fn fill(template: &str, content: impl Fn(&str) -> String) -> String {
    let parts = template.split('$').enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { content(part) })
        .collect()
}

/// JSON with nothing in it that could end the `script` element that holds it.
pub fn json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("the keys are strings");
    text.replace('<', r"\u003c").replace('>', r"\u003e").replace('&', r"\u0026")
}

/// A `style` element with the drawing's rules, and then the page's own.
pub fn style(own: &str) -> String {
    format!("<style>{DRAWING_STYLE}{own}</style>")
}

/// A `script` element that joins the drawing's modules and the page's own into one. So every
/// import must be one line, and no two top-level names may be the same.
pub fn script(own: &str) -> String {
    let lines = DRAWING_MODULES.lines().chain(own.lines());
    let lines: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    format!("<script type=\"module\">{}</script>", lines.join("\n"))
}
