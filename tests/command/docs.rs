//! Runs every `console` block of the manual, from the root of the package.

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    trycmd::TestCases::new().case("README*.md").case("docs/*.md");
}

#[test]
fn the_problem_in_the_readme_answers_its_example() {
    let text = include_str!("../../README.md").split("```python").nth(1).and_then(|rest| rest.split("```").next());
    let scratch = crate::support::Scratch::new();
    let judge = |file: &str| crate::support::grundy(&format!("judge {file} samples/squares/tests/1.in")).text();
    assert_eq!(judge(&scratch.file("readme.py", text.unwrap())), judge("samples/squares/problem.py"));
}
