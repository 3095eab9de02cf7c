//! The page, embedded in the binary.

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The path, media type and content of each file.
pub(super) const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/address.js", SCRIPT, include_str!("page/address.js")),
    ("/board.js", SCRIPT, include_str!("page/board.js")),
    ("/chinese.js", SCRIPT, include_str!("page/chinese.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/editor.js", SCRIPT, include_str!("page/editor.js")),
    ("/english.js", SCRIPT, include_str!("page/english.js")),
    ("/explore.js", SCRIPT, include_str!("page/explore.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/play.js", SCRIPT, include_str!("page/play.js")),
    ("/reports.js", SCRIPT, include_str!("page/reports.js")),
    ("/server.js", SCRIPT, include_str!("page/server.js")),
    ("/tables.js", SCRIPT, include_str!("page/tables.js")),
    ("/words.js", SCRIPT, include_str!("page/words.js")),
];
