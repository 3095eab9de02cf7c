//! String constants and f-strings.

use std::sync::Arc;

use ruff_python_ast::{self as ast, ConversionFlag, FStringPart, InterpolatedStringElement};
use ruff_text_size::Ranged;

use super::compiler::Compiler;
use crate::rules::code::{Register, Value};
use crate::rules::library::Builtin;
use crate::theory::Result;

impl<'a> Compiler<'a> {
    pub(super) fn text(&mut self, text: &str) -> Register {
        let place = match (text.as_bytes(), self.texts.get(text)) {
            (&[letter], _) => letter.into(),
            (_, Some(&place)) => place,
            _ => {
                let text = Arc::<str>::from(text);
                self.program.texts.push(text.clone());
                *self.texts.entry(text).or_insert(self.program.texts.len() - 1)
            }
        };
        self.function.constant(Value::Object(place))
    }

    pub(super) fn formatted(&mut self, string: &'a ast::ExprFString) -> Result<Register> {
        let mut pieces = Vec::new();
        for part in string.value.iter() {
            match part {
                FStringPart::Literal(literal) => pieces.push(self.text(&literal.value)),
                FStringPart::FString(inner) => self.pieces(&inner.elements, &mut pieces)?,
            }
        }
        Ok(self.function.builtin(Builtin::Concatenate, &pieces))
    }

    fn pieces(&mut self, elements: &'a [InterpolatedStringElement], pieces: &mut Vec<Register>) -> Result<()> {
        for element in elements {
            let field = match element {
                InterpolatedStringElement::Literal(literal) => {
                    pieces.push(self.text(&literal.value));
                    continue;
                }
                InterpolatedStringElement::Interpolation(field) => field,
            };
            if let Some(debug) = &field.debug_text {
                pieces.push(self.text(debug.as_str()));
            }
            let mut value = self.expression(&field.expression)?;
            let is_shown = field.debug_text.is_some() && field.format_spec.is_none();
            value = match field.conversion {
                ConversionFlag::Ascii => return Err(self.lacks(field.range(), "`!a`", "use `!r`")),
                ConversionFlag::Str => self.function.builtin(Builtin::Str, &[value]),
                ConversionFlag::None if !is_shown => value,
                _ => self.function.builtin(Builtin::Repr, &[value]),
            };
            // Each field becomes a string at once, since a later one may change its container.
            let mut arguments = vec![value];
            if let Some(specification) = &field.format_spec {
                let mut inner = Vec::new();
                self.pieces(&specification.elements, &mut inner)?;
                arguments.push(if let [only] = inner[..] {
                    only
                } else {
                    self.function.builtin(Builtin::Concatenate, &inner)
                });
            }
            pieces.push(self.at(field.range(), |this| this.function.builtin(Builtin::Format, &arguments)));
        }
        Ok(())
    }
}
