//! The page, embedded in the binary.

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The path, media type and content of each file.
pub(super) const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/address.js", SCRIPT, include_str!("page/address.js")),
    ("/board.js", SCRIPT, include_str!("page/board.js")),
    ("/chinese-proofs.js", SCRIPT, include_str!("page/chinese-proofs.js")),
    ("/chinese-verdicts.js", SCRIPT, include_str!("page/chinese-verdicts.js")),
    ("/chinese.js", SCRIPT, include_str!("page/chinese.js")),
    ("/coins.js", SCRIPT, include_str!("page/coins.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/drafts.js", SCRIPT, include_str!("page/drafts.js")),
    ("/editor.js", SCRIPT, include_str!("page/editor.js")),
    ("/english.js", SCRIPT, include_str!("page/english.js")),
    ("/explore.js", SCRIPT, include_str!("page/explore.js")),
    ("/formula.js", SCRIPT, include_str!("page/formula.js")),
    ("/job.js", SCRIPT, include_str!("page/job.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/play.js", SCRIPT, include_str!("page/play.js")),
    ("/plot.js", SCRIPT, include_str!("page/plot.js")),
    ("/problem.js", SCRIPT, include_str!("page/problem.js")),
    ("/problems.js", SCRIPT, include_str!("page/problems.js")),
    ("/reports.js", SCRIPT, include_str!("page/reports.js")),
    ("/server.js", SCRIPT, include_str!("page/server.js")),
    ("/setup.js", SCRIPT, include_str!("page/setup.js")),
    ("/tables.js", SCRIPT, include_str!("page/tables.js")),
    ("/transport.js", SCRIPT, include_str!("page/transport.js")),
    ("/typing.js", SCRIPT, include_str!("page/typing.js")),
    ("/verdict.js", SCRIPT, include_str!("page/verdict.js")),
    ("/words.js", SCRIPT, include_str!("page/words.js")),
];
