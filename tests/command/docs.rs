//! Runs every `console` block of the manual, from the root of the package.

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    trycmd::TestCases::new().case("README*.md").case("docs/*.md");
}
