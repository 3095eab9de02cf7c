//! Finds a list that `main` changes one item at a time and asks about after each change, and rewrites the file so that
//! a question costs only as much as what has changed.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::edits::Edits;
use super::outline::{Outline, QUESTIONS, name_of};
use super::template::{Template, defined_names};

const HELPERS: &str = include_str!("updates.py");

/// The functions through which a formula follows a list. The rewritten file has only stand-ins for them.
pub(super) const POSITION_FUNCTIONS: [&str; 3] = ["position_load", "position_set", "position_is_lost"];

pub(super) struct Updates {
    list: String,
    /// The text of the question, which is the same wherever it is asked.
    question: String,
    is_sum: bool,
    edits: Edits,
}

/// The list that a question is about, and whether its items are independent games.
fn subject(call: &ast::ExprCall) -> Option<(&str, bool)> {
    let is_plain = call.arguments.keywords.iter().all(|keyword| keyword.value.is_literal_expr());
    match (name_of(&call.func)?, &call.arguments.args[..]) {
        ("wins" | "outcome" | "value", [Expr::Call(sum)])
            if name_of(&sum.func) == Some("split") && call.arguments.keywords.is_empty() =>
        {
            let [Expr::Starred(parts)] = &sum.arguments.args[..] else { return None };
            Some((name_of(&parts.value)?, true))
        }
        ("wins" | "outcome", [Expr::Starred(list)]) if is_plain => Some((name_of(&list.value)?, false)),
        ("wins" | "outcome", [Expr::Name(list)]) if is_plain => Some((&list.id, false)),
        _ => None,
    }
}

/// Goes through one function, and notes how it uses `list`.
struct Uses<'a> {
    text: &'a str,
    /// Empty while the questions are being collected.
    list: &'a str,
    questions: Vec<&'a ast::ExprCall>,
    edits: Edits,
    changes: usize,
    /// Whether the list may change in some way that would go unnoticed.
    escapes: bool,
}

impl<'a> Visitor<'a> for Uses<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let is_list = |target: &Expr| name_of(target) == Some(self.list);
        match statement {
            Stmt::Assign(assign) if assign.targets.len() == 1 && is_list(&assign.targets[0]) => {
                let is_made_by =
                    |call: &ast::ExprCall| matches!(name_of(&call.func), Some("read_list" | "list" | "sorted"));
                let is_new = matches!(*assign.value, Expr::List(_) | Expr::ListComp(_) | Expr::BinOp(_));
                self.escapes |= !is_new && !assign.value.as_call_expr().is_some_and(is_made_by);
                self.edits.insert(statement.end(), "; all_changed()");
                self.visit_expr(&assign.value);
            }
            Stmt::Expr(alone)
                if alone.value.as_call_expr().is_some_and(|call| name_of(&call.func) == Some("constants")) =>
            {
                self.edits.insert(statement.end(), "; all_changed()");
                visitor::walk_stmt(self, statement);
            }
            Stmt::Global(global) => self.escapes |= global.names.iter().any(|name| name.as_str() == self.list),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_parameter(&mut self, parameter: &'a ast::Parameter) {
        self.escapes |= parameter.name.as_str() == self.list;
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Call(call) if subject(call).is_some_and(|own| self.list.is_empty() || own.0 == self.list) => {
                self.questions.push(call)
            }
            Expr::Call(call)
                if matches!(&call.arguments.args[..], [Expr::Name(_)])
                    && matches!(name_of(&call.func), Some("len" | "sum" | "min" | "max")) => {}
            Expr::Subscript(item) if name_of(&item.value) == Some(self.list) => {
                if !item.ctx.is_load() {
                    // A question that is asked while the change is under way would take it for done.
                    let line = &self.text[item.start().into()..];
                    let asks = QUESTIONS
                        .iter()
                        .any(|name| line.lines().next().unwrap_or_default().contains(&format!("{name}(")));
                    self.escapes |= asks || item.ctx.is_del() || item.slice.is_slice_expr();
                    self.edits.insert(item.slice.start(), "changed_place(");
                    self.edits.insert(item.slice.end(), ")");
                    self.changes += 1;
                }
                self.visit_expr(&item.slice);
            }
            Expr::Subscript(item)
                if !item.ctx.is_load()
                    && item.value.as_subscript_expr().is_some_and(|inner| name_of(&inner.value) == Some(self.list)) =>
            {
                self.escapes = true
            }
            Expr::Name(name) => self.escapes |= name.id.as_str() == self.list,
            _ => visitor::walk_expr(self, expression),
        }
    }
}

impl<'a> Uses<'a> {
    fn of(text: &'a str, function: &'a Stmt, list: &'a str) -> Self {
        let mut uses = Self { text, list, questions: Vec::new(), edits: Edits::default(), changes: 0, escapes: false };
        uses.visit_stmt(function);
        uses
    }
}

impl Updates {
    pub(super) fn find(outline: &Outline) -> Option<Self> {
        let text = outline.text.as_str();
        let words = || text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_taken =
            defined_names(HELPERS).into_iter().chain(["value", "split", "len"]).any(|name| outline.binds(name))
                || words()
                    .any(|word| ["all_changed", "running_nim_sum", "is_lost_now", "changed_place"].contains(&word));
        let asking = |item: &&super::outline::Item| {
            QUESTIONS.iter().chain(&["constants"]).any(|name| item.mentions.contains(*name))
        };
        let [item] = Vec::from_iter(outline.items.iter().filter(asking))[..] else { return None };
        let function = outline.module.iter().find(|statement| usize::from(statement.start()) == item.range.start)?;
        let first = *Uses::of(text, function, "").questions.first().filter(|_| !is_taken)?;
        let (list, is_sum) = subject(first)?;
        let Uses { questions, mut edits, changes, escapes, .. } = Uses::of(text, function, list);
        let spelled = |range: TextRange| text[range].to_owned();
        if escapes
            || changes == 0
            || outline.binds(list)
            || questions.iter().any(|call| spelled(call.range()) != spelled(first.range()))
        {
            return None;
        }
        let is_won = if is_sum { format!("running_nim_sum({list}) != 0") } else { format!("not is_lost_now({list})") };
        let answer = match name_of(&first.func)? {
            "value" => format!("running_nim_sum({list})"),
            "wins" => format!("({is_won})"),
            _ => format!("(WIN if {is_won} else LOSS)"),
        };
        questions.iter().for_each(|call| edits.replace(call.range(), &answer));
        Some(Self { list: list.to_owned(), question: spelled(first.range()), is_sum, edits })
    }

    /// Whether the items of the list are independent games.
    pub(super) fn is_sum(&self) -> bool {
        self.is_sum
    }

    fn text(&self, outline: &Outline, template: &Template) -> String {
        format!("{}\n\n\n{}\n", self.edits.apply_to_all(&outline.text).trim_end(), template.render(HELPERS))
    }

    /// The file, with the XOR of the values kept up to date.
    pub(super) fn with_running_sum(&self, outline: &Outline) -> String {
        let mut template = Template::default();
        template.set("sum", true);
        self.text(outline, &template)
    }

    /// The file, with calls of the [`POSITION_FUNCTIONS`]. If it `asks`, it still has a question that shows the type of
    /// a position.
    pub(super) fn with_position(&self, outline: &Outline, asks: bool) -> String {
        let mut template = Template::default();
        template.set("asks", asks);
        template.define("list", &self.list);
        template.define("question", &self.question);
        self.text(outline, &template)
    }
}
