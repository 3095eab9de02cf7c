//! Values as text: `str`, `join`, the three ways to format, and `print`.

use ruff_python_ast::{self as ast, ConversionFlag, Expr, FStringPart, InterpolatedStringElement as Element};

use super::translator::*;
use super::value::{Argument, Arguments, Value};
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Missing, Type};

impl<'a> Translator<'a> {
    /// Strings and letters, one after another.
    pub(super) fn joined(&mut self, parts: Vec<Expression>) -> Step<Expression> {
        match parts.iter().map(Expression::letters).collect::<Option<String>>() {
            Some(text) => Ok(Expression::text(&text)),
            None => self.build(parts.into_iter().map(Piece::Items).collect(), &Type::Text),
        }
    }

    /// `str`, or with `is_quoted` `repr`.
    pub(super) fn text_of(&mut self, value: Expression, is_quoted: bool) -> Step<Expression> {
        let text = |text: &str| Term::Text(text.to_owned()).of(Type::Text);
        let helper = match value.ty.clone() {
            Type::Text | Type::Char if !is_quoted => return Ok(value),
            Type::Int => return Ok(value.unary(Unary::Digits, Type::Text)),
            Type::Bool => return Ok(value.choice(text("True"), text("False"))),
            Type::None => return Ok(text("None")),
            Type::Optional(inner) => {
                let value = self.at_hand(value)?;
                return self.choose(value.is_none(), &mut |this, is_none| match is_none {
                    true => Ok(text("None")),
                    false => this.text_of(value.clone().convert((*inner).clone()), is_quoted),
                });
            }
            Type::Tuple(types) => {
                let mut parts = vec![text("(")];
                for field in self.fields(value)? {
                    parts.extend((parts.len() > 1).then(|| text(", ")));
                    parts.push(self.text_of(field, true)?);
                }
                parts.push(text(if types.len() == 1 { ",)" } else { ")" }));
                return self.joined(parts);
            }
            Type::Text | Type::Char => "_quoted",
            Type::Outcome => "_outcome_text",
            Type::Sequence(Kind::Mutable, _) => "_list_text",
            Type::Sequence(Kind::Frozen, _) => "_tuple_text",
            Type::Dict(Missing::Fails, ..) => "_dict_text",
            Type::Nested => "_nested_text",
            other => return self.refuse(format!("{other} is not translated as text: print its items")),
        };
        self.use_library(helper, vec![value])
    }

    pub(super) fn join_texts(&mut self, separator: Expression, items: Value<'a>) -> Step<Expression> {
        let is_needed = separator.letters().is_none_or(|letters| !letters.is_empty());
        if let (Some(letters), false) = (items.as_data().filter(|data| data.ty.item() == Some(Type::Char)), is_needed) {
            return self.build(vec![Piece::Items(letters.clone())], &Type::Text);
        }
        let separator = self.pin(separator)?;
        let is_later = is_needed.then(|| self.temporary("is_later", Expression::truth(false)));
        self.gather(items, Type::Text, &|this, text, item| {
            if let Some(is_later) = &is_later {
                this.when(is_later.clone(), &mut |this| this.append_text(&text, separator.clone()))?;
                this.emit(Action::Assign(is_later.clone(), Expression::truth(true)));
            }
            let item = this.data(item)?;
            let item = this.unwrap(item, true)?;
            this.append_text(&text, item)
        })
    }

    fn append_text(&mut self, text: &Expression, part: Expression) -> Step {
        match part.ty {
            Type::Char => self.emit(Action::Change(text.clone(), Change::Push(part))),
            Type::Text => self.emit(Action::Change(text.clone(), Change::Extend(part))),
            _ => return self.fail("only strings can be joined"),
        }
        Ok(())
    }

    pub(super) fn interpolate(&mut self, text: &'a ast::ExprFString) -> Step<Expression> {
        let mut parts = Vec::new();
        for part in text.value.iter() {
            let elements = match part {
                FStringPart::Literal(literal) => {
                    parts.push(Expression::text(&literal.value));
                    continue;
                }
                FStringPart::FString(inner) => &inner.elements,
            };
            for element in elements {
                let next = match element {
                    Element::Literal(literal) => Expression::text(&literal.value),
                    Element::Interpolation(field) => {
                        self.after(parts.iter_mut().collect(), |this| this.interpolation(field))?
                    }
                };
                parts.push(next);
            }
        }
        self.joined(parts)
    }

    fn interpolation(&mut self, field: &'a ast::InterpolatedElement) -> Step<Expression> {
        let written = field.format_spec.iter().flat_map(|layout| layout.elements.iter());
        let layout: Option<String> =
            written.map(|element| element.as_literal().map(|literal| &*literal.value)).collect();
        let Some(layout) = layout.filter(|_| field.debug_text.is_none()) else {
            return self.refuse("this field of an f-string is not translated");
        };
        let is_plain = layout.is_empty() && field.conversion == ConversionFlag::None;
        let mut value = if is_plain { self.shown(&field.expression)? } else { self.expression(&field.expression)? };
        if field.conversion != ConversionFlag::None {
            value = self.text_of(value, field.conversion != ConversionFlag::Str)?;
        }
        self.formatted(value, &layout)
    }

    /// `format(value, layout)`, for a layout such as `>5`, `02d` or `b`.
    pub(super) fn formatted(&mut self, value: Expression, layout: &str) -> Step<Expression> {
        if layout.is_empty() {
            return self.text_of(value, false);
        }
        let (fill, side, rest) = match layout.as_bytes() {
            [fill, side @ (b'<' | b'>'), rest @ ..] => (Some(*fill), Some(*side), rest),
            [side @ (b'<' | b'>'), rest @ ..] => (None, Some(*side), rest),
            rest => (None, None, rest),
        };
        let (width, kind) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let is_text = matches!(value.ty, Type::Text | Type::Char);
        let text = match (kind, is_text) {
            (b"" | b"s", true) => value,
            (b"" | b"d", false) => self.integer(value.into())?.unary(Unary::Digits, Type::Text),
            ([base @ (b'b' | b'o' | b'x')], false) => {
                let base = Expression::integer([2, 8, 16][b"box".iter().position(|it| it == base).unwrap_or(0)]);
                self.use_library("_in_base", vec![value, base, Expression::text("")])?
            }
            _ => return self.refuse(format!("the format `{layout}` is not translated")),
        };
        let is_zeroed = width.starts_with(b"0");
        let Ok(width) = String::from_utf8_lossy(width).parse().map(Expression::integer) else { return Ok(text) };
        let fill = Term::Integer(fill.unwrap_or(if is_zeroed { b'0' } else { b' ' }).into()).of(Type::Char);
        match side.unwrap_or(if is_text {
            b'<'
        } else if is_zeroed {
            b'='
        } else {
            b'>'
        }) {
            b'<' => self.use_library("_str_ljust", vec![text, width, fill]),
            b'>' => self.use_library("_str_rjust", vec![text, width, fill]),
            _ => self.use_library("_str_zfill", vec![text, width]),
        }
    }

    pub(super) fn percent(&mut self, pattern: Expression, values: Expression) -> Step<Expression> {
        let Some(pattern) = pattern
            .letters()
            .filter(|_| !matches!(values.ty, Type::Sequence(Kind::Frozen | Kind::Either, _) | Type::Nested))
        else {
            return self.refuse("`%` is translated only with its pattern and its tuple written out");
        };
        let mut values = if let Type::Tuple(_) = values.ty { self.fields(values)? } else { vec![values] }.into_iter();
        let (mut parts, mut rest) = (Vec::new(), pattern.as_str());
        while let Some((before, after)) = rest.split_once('%') {
            let (width, after) =
                after.split_at(after.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(after.len()));
            let (kind, after) = after.split_at_checked(1).unwrap_or(("", after));
            parts.push(Expression::text(before));
            parts.push(match (kind, if kind == "%" { None } else { values.next() }) {
                ("%", _) => Expression::text("%"),
                ("d" | "x" | "o", Some(value)) => self.formatted(value, &format!("{width}{kind}"))?,
                ("s" | "r", Some(value)) => {
                    let text = self.text_of(value, kind == "r")?;
                    self.formatted(text, &format!(">{}", width.trim_start_matches('0')))?
                }
                _ => return self.refuse("this use of `%` is not translated"),
            });
            rest = after;
        }
        parts.push(Expression::text(rest));
        self.joined(parts)
    }

    pub(super) fn format_method(&mut self, pattern: Expression, mut arguments: Arguments<'a>) -> Step<Expression> {
        let keywords = std::mem::take(&mut arguments.keywords);
        let Some((pattern, values)) =
            pattern.letters().zip(arguments.simple()).filter(|it| !it.0.contains("{{") && !it.0.contains("}}"))
        else {
            return self.refuse("`format` is translated only with its pattern and its arguments written out");
        };
        let (mut parts, mut rest, mut next) = (Vec::new(), pattern.as_str(), 0..);
        while let Some((before, (field, after))) =
            rest.split_once('{').and_then(|it| Some((it.0, it.1.split_once('}')?)))
        {
            let (name, layout) = field.split_once(':').unwrap_or((field, ""));
            let place = if name.is_empty() { next.next() } else { name.parse().ok() };
            let named = keywords.iter().find(|keyword| keyword.0 == name).map(|keyword| &keyword.1);
            let Some(value) = place.and_then(|place| values.get(place)).or(named) else {
                return self.refuse(format!("the field `{field}` is not translated"));
            };
            let value = self.data(value.clone())?;
            parts.extend([Expression::text(before), self.formatted(value, layout)?]);
            rest = after;
        }
        parts.push(Expression::text(rest));
        self.joined(parts)
    }

    /// A value that is only written out, so that the sides of a choice need no common type but text.
    fn shown(&mut self, node: &'a Expr) -> Step<Expression> {
        let Expr::If(choice) = node else { return self.expression(node) };
        let test = self.condition(&choice.test)?;
        self.choose(test, &mut |this, side| {
            let value = this.shown(if side { &choice.body } else { &choice.orelse })?;
            this.text_of(value, false)
        })
    }

    /// `print`, where some arguments are choices and none is spread.
    pub(super) fn print_choices(&mut self, call: &'a ast::ExprCall) -> Step {
        let mut arguments = Arguments::default();
        for node in &call.arguments.args {
            let value = self.after(arguments.data_mut(), |this| this.shown(node))?;
            arguments.positional.push(Argument::One(value.into()));
        }
        self.add_keywords(call, &mut arguments)?;
        self.print(arguments)
    }

    pub(super) fn print(&mut self, mut arguments: Arguments<'a>) -> Step {
        let mut option = |name: &str, default: &str| match arguments.take(name) {
            None | Some(Value::Data(Expression { ty: Type::None, .. })) => Ok(Expression::text(default)),
            Some(value) => {
                self.data(value).and_then(|text| self.unwrap(text, true)).and_then(|text| self.at_hand(text))
            }
        };
        let (separator, end) = (option("sep", " ")?, option("end", "\n")?);
        match arguments.take("file") {
            Some(Value::Library("stderr")) => return Ok(()),
            None | Some(Value::Library("stdout")) => {}
            Some(_) => return self.refuse("this file is not translated"),
        }
        let Some(values) = Arguments { keywords: Vec::new(), ..arguments.clone() }.simple() else {
            let is_later = self.temporary("is_later", Expression::truth(false));
            let one: Sink<'_, 'a> = &mut |this, item| {
                this.when(is_later.clone(), &mut |this| this.write(vec![separator.clone().into()]))?;
                this.emit(Action::Assign(is_later.clone(), Expression::truth(true)));
                this.write(vec![item])
            };
            for argument in arguments.positional {
                match argument {
                    Argument::One(item) => one(self, item)?,
                    Argument::Spread(items) => self.iterate(items.into(), one)?,
                }
            }
            return self.write(vec![end.into()]);
        };
        let separated = values.into_iter().flat_map(|value| [separator.clone().into(), value]).skip(1);
        self.write(separated.chain([end.into()]).collect())
    }

    fn write(&mut self, values: Vec<Value<'a>>) -> Step {
        let mut pieces = Vec::new();
        for value in values {
            let value = self.data(value)?;
            let text = self.text_of(value, false)?;
            let parts = match text.term {
                Term::Build(parts) if parts.iter().all(|it| matches!(it.expression().ty, Type::Text | Type::Char)) => {
                    parts.iter().map(|part| part.expression().clone()).collect()
                }
                _ => vec![text],
            };
            let plain =
                |part: Expression| if let Term::Unary(Unary::Digits, number) = part.term { *number } else { part };
            pieces.extend(parts.into_iter().map(plain).filter(|part| part.letters().is_none_or(|it| !it.is_empty())));
        }
        self.emit(Action::Print(pieces));
        Ok(())
    }
}
