use super::*;
use crate::rules::source::Source;

fn game(text: &str, arguments: &[Type]) -> Result<Program, String> {
    let source = Source::new("rule.py", text);
    infer_game(&source, arguments, &|_| Some(Type::Int))
        .map_err(|it| format!("{}: {}", source.place(it.span), it.reason))
}

fn state(text: &str, arguments: &[Type]) -> String {
    let fields = game(text, arguments).unwrap().game.unwrap().state;
    fields.iter().map(|field| field.1.to_string()).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_state_holds_all_that_is_yielded() {
    let number = &[Type::Int];
    assert_eq!(state("def moves(n, used=frozenset()):\n yield n - 1, used | {n}", number), "int; frozenset[int]");
    assert_eq!(state("def moves(n, last=None):\n yield n - 1, n", number), "int; int | None");
    assert_eq!(
        state("def moves(n, seen=()):\n yield n - 1, seen + ((n, n > 1),)", number),
        "int; tuple[tuple[int, int], ...]"
    );
    assert_eq!(state("def moves(n, tree=()):\n yield n - 1, (tree, n)", number), "int; tuple[nested tuple, ...]");
    assert_eq!(state("def moves(*a):\n b = []\n b += a[1:]\n yield b", number), "tuple[int, ...]");
}

#[test]
fn a_name_may_be_used_afresh_at_another_type() {
    assert_eq!(state("def moves(n):\n n = str(n)\n n = [int(d) for d in n]\n yield sum(n)", &[Type::Int]), "int");
}

#[test]
fn what_has_no_type_is_refused_with_its_line() {
    let refusal = |text: &str| game(text, &[Type::Int]).unwrap_err();
    assert_eq!(
        refusal("def moves(n):\n x = 1\n if n:\n  x = 'ab'\n yield len(x)"),
        "rule.py:4: this is sometimes int and sometimes str"
    );
    assert!(
        refusal("def moves(n):\n g = [[0]] * n\n g[0][0] = 1\n yield g[1][0]").starts_with("rule.py:4: `g` may share")
    );
    assert!(
        refusal("def moves(n):\n g = iter(range(n))\n yield sum(g)\n yield sum(g)")
            .starts_with("rule.py:2: `g` is an iterator")
    );
}

#[test]
fn the_order_of_a_set_is_noted_only_where_it_shows() {
    let shows =
        |body: &str| game(&format!("def moves(n):\n s = {{n, 2}}\n {body}"), &[Type::Int]).unwrap().set_order.is_some();
    for hidden in [
        "yield from s",
        "yield sum(x * x for x in s)",
        "yield sorted(s)[0]",
        "yield any(x > 1 for x in s)",
        "yield max(s)",
    ] {
        assert!(!shows(hidden), "{hidden}");
    }
    for shown in [
        "yield list(s)[0]",
        "yield next(iter(s))",
        "yield max(s, key=lambda x: x % 2)",
        "for x in s: n = n * 2 + x\n yield n",
    ] {
        assert!(shows(shown), "{shown}");
    }
}

#[test]
fn a_type_that_doubles_with_each_line_is_refused() {
    let text = format!("def moves(n):\n{} yield len(n)", " n = n, n\n".repeat(60));
    assert!(game(&text, &[Type::Int]).unwrap_err().contains("too many tuples"));
}
