//! Prints a whole problem, but for its search and its input and output.

use std::collections::HashSet;

use ruff_text_size::TextRange;

use super::limits::check;
use super::names::{free_name, is_found_by_argument};
use super::printer::{Printer, TopNames};
use super::state::{move_player, move_struct, question_name, state_struct};
use super::support::{identifiers, support};
use super::types::{is_flat, spelled};
use crate::rules::typed::walk::{Root, any_statement, count_mentions, each_expression, each_statement};
use crate::rules::typed::*;

/// The C++ for a problem. A submission is `support`, the frame's input and output, `rule`, the frame's search, `main`,
/// and a `main()` that calls `solve()`.
pub(crate) struct Translation {
    /// The headers, and the helpers that the other two parts use.
    pub(crate) support: String,
    /// `State`, the constants, and `moves` with all that it calls.
    pub(crate) rule: String,
    /// `solve`, and the other functions.
    pub(crate) main: String,
    /// The name and the type of each field of `State`.
    pub(crate) fields: Vec<(String, String)>,
    globals: Vec<String>,
}

impl Translation {
    pub(crate) fn global_name(&self, global: GlobalId) -> &str {
        &self.globals[global]
    }
}

const PRINT: &str = "template <class... Pieces>\nvoid print(const Pieces&... pieces) { (put(pieces), ...); }\n\n";

fn refuse<T>(span: TextRange, reason: &str) -> Result<T, Untyped> {
    Err(Untyped { span, reason: reason.to_owned() })
}

/// The functions of the frame that some statements call.
fn frame_calls(body: &[Statement]) -> Vec<&'static str> {
    let mut names = Vec::new();
    each_statement(body, &mut |statement| match statement.action {
        Action::Print(_) => names.push("put"),
        Action::Forget => names.push("forget"),
        _ => {}
    });
    each_expression(body, &mut |each| match &each.term {
        Term::Ask(question) => names.push(question_name(question.asks)),
        Term::Read(reader, _) => names.push(match **reader {
            Reader::Integer => "read_integer",
            Reader::List(_) => "read_list",
            Reader::Word => "read_word",
            Reader::Pairs(_) => "read_pairs",
            Reader::More(_) => "more",
        }),
        _ => {}
    });
    names
}

/// The functions that `root` reaches and `seen` lacks, each after those that it calls.
fn callees_first(program: &Program, root: FunctionId, seen: &mut HashSet<FunctionId>, order: &mut Vec<FunctionId>) {
    if seen.insert(root) {
        each_expression(&program.functions[root].body, &mut |each| {
            if let Term::Call(callee, _) = each.term {
                callees_first(program, callee, seen, order);
            }
        });
        order.push(root);
    }
}

fn top_names(program: &Program, problem: &Problem, reserved: &[&str], provided: &[&str]) -> TopNames {
    let mut top = TopNames {
        frame: program.functions.iter().flat_map(|it| frame_calls(&it.body)).collect(),
        ..TopNames::default()
    };
    let is_taken = |top: &TopNames, name: &str| {
        top.has(name) || name == "moves" || reserved.contains(&name) || provided.contains(&name)
    };
    for global in &program.globals {
        let wanted = match global.name.split('@').collect::<Vec<_>>()[..] {
            [_, function, _] => format!("{function}_cache"),
            _ => global.name.replace('@', ""),
        };
        top.globals.push(free_name(&wanted, |name| is_taken(&top, name)));
    }
    for (id, function) in program.functions.iter().enumerate() {
        top.functions.push(match function.name.as_str() {
            _ if id == problem.main => "solve".to_owned(),
            _ if program.game.as_ref().is_some_and(|game| game.moves == id) => "moves".to_owned(),
            name if provided.contains(&name) => name.to_owned(),
            wanted => free_name(wanted, |name| is_taken(&top, name) || is_found_by_argument(name)),
        });
    }
    for (wanted, _) in program.game.iter().flat_map(|game| &game.state) {
        top.fields.push(free_name(wanted, |name| top.fields.iter().any(|own| own == name)));
    }
    top
}

/// Declares the globals. Those whose first value is written out get it there, and it is taken out of `setup`.
fn globals(program: &Program, top: &TopNames, setup_id: FunctionId, setup: &mut Function) -> String {
    let is_written = |global: GlobalId, block: &[Statement]| {
        let writes = |place: &Expression| place.place().is_some_and(|it| it.0 == Root::Global(global));
        any_statement(
            block,
            &|it| matches!(&it.action, Action::Assign(place, _) | Action::Change(place, _) if writes(place)),
        )
    };
    let printer = Printer::new(program, top, &program.functions[setup_id], false);
    let (mut text, mut declared, mut constant, mut place) = (String::new(), Vec::new(), Vec::new(), 0);
    while let Some(statement) = setup.body.get(place) {
        if let Action::Assign(Expression { term: Term::Global(id), ty }, value) = &statement.action
            && !declared.contains(id)
            && count_mentions(&setup.body[..place], Root::Global(*id)) == 0
            && !value.any(&|it| matches!(it.term, Term::Variable(_) | Term::Call(..) | Term::Read(..) | Term::Ask(_)))
            && !value.any(&|it| matches!(it.term, Term::Global(other) if !constant.contains(&other)))
        {
            let others = program.functions.iter().enumerate().filter(|it| it.0 != setup_id).map(|it| &it.1.body[..]);
            let is_constant =
                !ty.holds_mutable() && !others.chain([&setup.body[place + 1..]]).any(|it| is_written(*id, it));
            let qualifier = if is_constant { "const " } else { "" };
            text += &format!("{qualifier}{} {} = {};\n", spelled(ty), top.globals[*id], printer.initializer(value));
            declared.push(*id);
            constant.extend(is_constant.then_some(*id));
            setup.body.remove(place);
        } else {
            place += 1;
        }
    }
    for (id, global) in program.globals.iter().enumerate().filter(|it| !declared.contains(&it.0)) {
        text += &format!(
            "{} {}{};\n",
            spelled(&global.ty),
            top.globals[id],
            if is_flat(&global.ty) { " = {}" } else { "" }
        );
    }
    text
}

/// The user's names avoid `reserved`. A function whose name is in `provided` is left to the frame.
pub(in crate::rules) fn translate(
    program: &Program,
    reserved: &[&str],
    provided: &[&str],
) -> Result<Translation, Untyped> {
    let Some(problem) = &program.problem else {
        return refuse(TextRange::default(), "the file has no function `main`");
    };
    let top = top_names(program, problem, reserved, provided);
    check(program, top.frame.contains(&"winning_moves"))?;
    let mut setup = program.functions[problem.setup].clone();
    let globals = globals(program, &top, problem.setup, &mut setup);

    let is_provided = |id: &FunctionId| provided.contains(&program.functions[*id].name.as_str());
    let mut seen: HashSet<FunctionId> = (0..program.functions.len()).filter(is_provided).collect();
    let (mut of_rule, mut of_main) = (Vec::new(), Vec::new());
    program.game.iter().for_each(|game| callees_first(program, game.moves, &mut seen, &mut of_rule));
    [problem.setup, problem.main].into_iter().for_each(|root| callees_first(program, root, &mut seen, &mut of_main));
    of_main.retain(|&id| id != problem.setup || !setup.body.is_empty());
    if let Some(&id) = of_rule.iter().find(|&&id| !frame_calls(&program.functions[id].body).is_empty()) {
        return refuse(
            program.functions[id].span,
            "`moves` cannot read, print or ask a question, here or through this function",
        );
    }
    let print_all = |order: &[FunctionId], is_rule: bool| {
        let (mut prototypes, mut definitions) = (String::new(), String::new());
        for &id in order {
            let mut printer =
                Printer::new(program, &top, if id == problem.setup { &setup } else { &program.functions[id] }, is_rule);
            if let Some(game) = program.game.as_ref().filter(|game| game.moves == id) {
                definitions += &format!("\n{}", printer.moves(game));
                continue;
            }
            let signature = printer.signature(&top.functions[id]);
            if identifiers(&definitions).any(|name| name == top.functions[id]) {
                prototypes += &format!("\n{signature};\n");
            }
            if id == problem.main && !setup.body.is_empty() {
                printer.line(format!("{}();", top.functions[problem.setup]));
            }
            definitions += &format!("\n{}", printer.definition(&signature));
        }
        prototypes + &definitions
    };
    let own = format!("{}{globals}{}", if globals.is_empty() { "" } else { "\n" }, print_all(&of_rule, true));
    let print = if top.frame.contains(&"put") { PRINT } else { "" };
    let main = format!(
        "{print}namespace rule {{\n{}\n}}  // namespace rule\nusing rule::solve;\n",
        print_all(&of_main, false)
    );

    let mut rule = String::new();
    if let Some(game) = &program.game {
        let used: HashSet<&str> = identifiers(&own).chain(identifiers(&main)).collect();
        rule += &(state_struct(game, &top) + "\n");
        if used.contains("Move") || used.contains("play_move") || top.frame.contains(&"winning_moves") {
            rule += &(move_struct([&own, &main].iter().any(|text| text.contains(".result()"))) + "\n");
        }
        if used.contains("play_move") {
            rule += &(move_player(game.features) + "\n");
        }
    }
    if !own.is_empty() {
        rule += &format!(
            "namespace rule {{\n{own}\n}}  // namespace rule\n{}",
            if program.game.is_some() { "using rule::moves;\n" } else { "" }
        );
    }
    let types = program.game.iter().flat_map(|game| &game.state).map(|field| spelled(&field.1));
    Ok(Translation {
        support: support(&format!("{rule}{main}")),
        fields: top.fields.iter().cloned().zip(types).collect(),
        globals: top.globals.iter().map(|name| format!("rule::{name}")).collect(),

        rule,
        main,
    })
}
