//! Refuses what C++ would do otherwise than Python.

use crate::rules::typed::walk::{any_statement, each_statement};
use crate::rules::typed::*;

/// `lists_moves` is whether the order of the moves can be seen.
pub(super) fn check(program: &Program, lists_moves: bool) -> Result<(), Untyped> {
    if let Some(span) = program.set_order.or(program.move_order.filter(|_| lists_moves)) {
        let reason = "this may depend on the order of a set, which C++ does not share: write `sorted(...)` around it";
        return Err(Untyped { span, reason: reason.to_owned() });
    }
    // A `std::string` holds bytes, so other letters are safe only while no string is taken apart.
    let is_unsafe = program.functions.iter().any(|function| any_statement(&function.body, &takes_apart));
    let mut refusal = None;
    for function in &program.functions {
        each_statement(&function.body, &mut |statement| {
            let is_printed = matches!(statement.action, Action::Print(_));
            let has_zero = |each: &Expression| matches!(&each.term, Term::Text(text) if text.contains('\0'));
            if statement
                .expressions()
                .into_iter()
                .any(|it| it.any(&has_zero) || is_unsafe && keeps_foreign(it, is_printed))
            {
                let reason = "C++ would take this string apart by bytes: use the printable letters of ASCII";
                refusal.get_or_insert(Untyped { span: statement.span, reason: reason.to_owned() });
            }
        });
    }
    refusal.map_or(Ok(()), Err)
}

/// Whether it has a letter beyond ASCII that does not go straight to the output.
fn keeps_foreign(value: &Expression, is_printed: bool) -> bool {
    match &value.term {
        Term::Text(text) => !is_printed && !text.is_ascii(),
        Term::Choice(test, then, otherwise) => {
            keeps_foreign(test, false) || keeps_foreign(then, is_printed) || keeps_foreign(otherwise, is_printed)
        }
        _ => value.operands().into_iter().any(|operand| keeps_foreign(operand, false)),
    }
}

fn takes_apart(statement: &Statement) -> bool {
    let is_text = |value: &Expression| value.ty == Type::Text;
    let spreads = |each: &Expression| match &each.term {
        Term::Build(pieces) => {
            !is_text(each) && pieces.iter().any(|it| matches!(it, Piece::Items(text) if is_text(text)))
        }
        Term::Unary(_, text) | Term::Index(text, _) | Term::Slice(text, ..) => is_text(text),
        _ => false,
    };
    let own = match &statement.action {
        Action::For(_, _, Source::Items(text), _) | Action::Change(text, Change::Reverse) => is_text(text),
        Action::Change(container, Change::Extend(text)) => is_text(text) && !is_text(container),
        _ => false,
    };
    own || statement.expressions().into_iter().any(|each| each.any(&spreads))
}
