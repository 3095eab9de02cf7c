//! Prints what has to do with positions: `State`, `Move`, the yielding of a move, and questions.

use super::code::{Code, listed};
use super::printer::{Printer, TopNames};
use super::types::{is_array, is_flat, spelled};
use crate::rules::typed::*;

pub(super) fn question_name(asks: Asks) -> &'static str {
    match asks {
        Asks::Wins => "wins",
        Asks::Outcome => "outcome",
        Asks::Value => "value",
        Asks::Score => "score",
        Asks::WinningMoves => "winning_moves",
    }
}

/// The operators `==`, `!=` and `<` of a struct.
fn comparisons(name: &str, fields: &[String]) -> String {
    let key = |side: &str| match fields {
        [only] => format!("{side}.{only}"),
        _ => {
            format!("std::tie({})", fields.iter().map(|field| format!("{side}.{field}")).collect::<Vec<_>>().join(", "))
        }
    };
    let operator = |sign: &str, body: String| {
        format!("inline bool operator{sign}(const {name}& a, const {name}& b) {{ return {body}; }}\n")
    };
    let compared = |sign: &str| format!("{} {sign} {}", key("a"), key("b"));
    operator("==", compared("==")) + &operator("!=", "!(a == b)".to_owned()) + &operator("<", compared("<"))
}

pub(super) fn state_struct(game: &Game, top: &TopNames) -> String {
    let fields: String = game
        .state
        .iter()
        .zip(&top.fields)
        .map(|(field, name)| format!("    {} {name};\n", spelled(&field.1)))
        .collect();
    let has = |test: &dyn Fn(&Type) -> bool| game.state.iter().any(|field| field.1.any(&test));
    let is_range = |ty: &Type| {
        matches!(ty, Type::Text | Type::Sequence(..) | Type::Set(..) | Type::Nested)
            || matches!(ty, Type::Tuple(it) if is_array(it))
    };
    let overloads = [
        (true, "void add(ll word) { sum = ((sum ^ (sum >> 32)) + word) * 0x9e3779b97f4a7c15ULL; }"),
        (
            has(&is_range),
            "template <class Items>\n    auto add(const Items& items) -> decltype(void(items.size())) {\n        \
            add(ll(items.size()));\n        for (const auto& item : items) add(item);\n    }",
        ),
        (
            has(&|ty| matches!(ty, Type::Tuple(fields) if !is_array(fields))),
            "template <class... Fields>\n    void add(const std::tuple<Fields...>& fields) {\n        \
            std::apply([&](const auto&... field) { (this->add(field), ...); }, fields);\n    }",
        ),
        (
            has(&|ty| matches!(ty, Type::Optional(_))),
            "template <class Value>\n    void add(const std::optional<Value>& given) { given ? add(*given) : add(-1LL); }",
        ),
        (has(&|ty| *ty == Type::None), "void add(std::monostate) {}"),
        (has(&|ty| *ty == Type::Nested), "void add(const Nested& node) { add(node.integer), add(node.children); }"),
    ];
    let overloads: String = overloads.iter().filter(|it| it.0).map(|it| format!("    {}\n", it.1)).collect();
    let added: String = top.fields.iter().map(|name| format!("    hasher.add(state.{name});\n")).collect();
    format!(
        "struct State {{\n{fields}}};\n{}\nstruct StateHasher {{\n    unsigned long long sum = 1;\n{overloads}}};\n\
        inline size_t hash_of(const State& state) {{\n    StateHasher hasher;\n{added}    hasher.add(0LL);\n    \
        return size_t(hasher.sum ^ (hasher.sum >> 32));\n}}\n",
        comparisons("State", &top.fields)
    )
}

pub(super) fn move_struct(needs_result: bool) -> String {
    let result = "    std::optional<Outcome> result() const {\n        \
        return ending >= 0 && ending < 3 ? std::optional<Outcome>(Outcome(ending)) : std::nullopt;\n    }\n";
    let fields = ["parts", "points", "again", "is_split", "ending"].map(str::to_owned);
    format!(
        "struct Move {{\n    std::vector<State> parts;\n    ll points;\n    bool again, is_split;\n    \
        int ending;  // -1 if play goes on, an Outcome, or 3 if the game just stops.\n{}}};\n{}",
        if needs_result { result } else { "" },
        comparisons("Move", &fields)
    )
}

/// Hands a move that was held as a value to the visitor.
pub(super) fn move_player(features: Features) -> String {
    let cases = [
        (features.gains, "if (move.ending == 3) return visit.stop(move.points);"),
        (features.endings, "if (move.ending >= 0) return visit.end(Outcome(move.ending), move.points);"),
        (
            features.splits,
            "if (move.is_split) return visit.split(move.parts.data(), move.parts.size(), move.points, move.again);",
        ),
        (true, "return visit.to(move.parts[0], move.points, move.again);"),
    ];
    let cases: String = cases.iter().filter(|case| case.0).map(|case| format!("    {}\n", case.1)).collect();
    format!("template <class Visit>\nbool play_move(const Move& move, Visit& visit) {{\n{cases}}}\n")
}

impl Printer<'_> {
    fn states(&self, parts: &Parts) -> Code {
        match parts {
            Parts::Spread(states) => self.code(states),
            _ => Code::atom(format!(
                "std::vector<State>{{{}}}",
                listed(parts.operands().into_iter().map(|it| self.code(it)))
            )),
        }
    }

    pub(super) fn move_value(&self, made: &Move) -> Code {
        let points = made.points.as_ref().map_or(Code::atom("0"), |points| self.code(points));
        let (parts, is_split, ending) = match &made.target {
            Target::Parts(parts) => (self.states(parts), !matches!(parts, Parts::One(_)), Code::atom("-1")),
            Target::Ending(outcome) => (Code::atom("{}"), false, Code::call("int", [self.code(outcome)])),
            Target::Stop => (Code::atom("{}"), false, Code::atom("3")),
        };
        Code::atom(format!("Move{{{parts}, {points}, {}, {is_split}, {ending}}}", made.again))
    }

    pub(super) fn question(&self, question: &Question) -> Code {
        let position =
            if let Parts::One(state) = &question.parts { self.code(state) } else { self.states(&question.parts) };
        let mut options = match question.asks {
            Asks::Value => vec![],
            Asks::Score => vec![&question.player],
            _ => vec![&question.player, &question.misere],
        };
        while options.pop_if(|option| option.constant() == Some(0)).is_some() {}
        Code::call(
            question_name(question.asks),
            std::iter::once(position).chain(options.into_iter().map(|it| self.code(it))),
        )
    }

    /// Writes a state into one that is kept for the purpose, whose memory the last move has left.
    fn fill_state(&mut self, target: &str, state: &Expression) {
        let Term::State(fields) = &state.term else { return self.fill(Code::atom(target), state) };
        for (field, name) in fields.iter().zip(&self.top.fields) {
            self.fill(Code::atom(format!("{target}.{name}")), field);
        }
    }

    pub(super) fn hand_over(&mut self, made: &Expression) {
        let visitor = self.visitor.clone();
        let Term::Move(made) = &made.term else {
            return self.line(format!("if (play_move({}, {visitor})) return;", self.code(made)));
        };
        let is_small = self.program.game.iter().flat_map(|game| &game.state).all(|field| is_flat(&field.1));
        let (scope, mut before) = (self.scope.len(), String::new());
        let (method, mut arguments) = match &made.target {
            Target::Stop => ("stop", Vec::new()),
            Target::Ending(outcome) => ("end", vec![self.code(outcome)]),
            Target::Parts(Parts::One(state)) if is_small => ("to", vec![self.code(state)]),
            Target::Parts(Parts::One(state)) => {
                self.fills_next = true;
                self.fill_state(&self.scratch.0.clone(), state);
                ("to", vec![Code::atom(&self.scratch.0)])
            }
            Target::Parts(Parts::Listed(states)) => {
                let mut name = if states.is_empty() { "nullptr".to_owned() } else { self.scratch.1.clone() };
                if is_small && !states.is_empty() {
                    name = self.own_name("parts");
                    before = format!(
                        "const State {name}[] = {{{}}}; ",
                        listed(states.iter().map(|it| self.initializer(it)))
                    );
                } else {
                    self.scratch.2 = self.scratch.2.max(states.len());
                    states
                        .iter()
                        .enumerate()
                        .for_each(|(place, state)| self.fill_state(&format!("{name}[{place}]"), state));
                }
                ("split", vec![Code::atom(name), Code::atom(states.len().to_string())])
            }
            Target::Parts(Parts::Spread(states)) => {
                let mut name = self.code(states).0;
                if states.place().is_none() {
                    let own = self.own_name("parts");
                    before = format!("const auto {own} = {name}; ");
                    name = own;
                }
                ("split", [".data()", ".size()"].map(|member| Code::atom(format!("{name}{member}"))).into())
            }
        };
        let again = made.again && matches!(made.target, Target::Parts(_));
        arguments.extend(made.points.as_ref().map(|points| self.code(points)).or(again.then(|| Code::atom("0"))));
        arguments.extend(again.then(|| Code::atom("true")));
        self.line(format!("if ({before}{visitor}.{method}({})) return;", listed(arguments)));
        self.scope.truncate(scope);
    }
}
