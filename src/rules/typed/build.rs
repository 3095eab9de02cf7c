//! Makes expressions, and works out those whose operands are constants.

use super::form::*;
use super::types::Type;

impl Term {
    pub(super) fn of(self, ty: Type) -> Expression {
        Expression { ty, term: self }
    }
}

impl Comparison {
    fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }

    /// The opposite, for values that are totally ordered.
    fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }
}

impl Piece {
    pub(crate) fn expression(&self) -> &Expression {
        let (Self::Item(expression) | Self::Items(expression)) = self;
        expression
    }
}

impl Expression {
    pub(super) fn integer(integer: i64) -> Self {
        Term::Integer(integer).of(Type::Int)
    }

    pub(super) fn truth(truth: bool) -> Self {
        Term::Integer(truth.into()).of(Type::Bool)
    }

    pub(super) fn none() -> Self {
        Term::None.of(Type::None)
    }

    /// A `Char` if it is one letter of ASCII.
    pub(super) fn text(text: &str) -> Self {
        match *text.as_bytes() {
            [letter] => Term::Integer(letter.into()).of(Type::Char),
            _ => Term::Text(text.to_owned()).of(Type::Text),
        }
    }

    pub(super) fn empty(ty: Type) -> Self {
        Term::Build(Vec::new()).of(ty)
    }

    pub(super) fn tuple(fields: Vec<Self>) -> Self {
        let ty = Type::Tuple(fields.iter().map(|field| field.ty.clone()).collect());
        Term::Tuple(fields).of(ty)
    }

    pub(crate) fn constant(&self) -> Option<i64> {
        if let Term::Integer(integer) = self.term { Some(integer) } else { None }
    }

    /// The letters of a string that is written out.
    pub(crate) fn letters(&self) -> Option<String> {
        match &self.term {
            Term::Text(text) => Some(text.clone()),
            &Term::Integer(code) if self.ty == Type::Char => Some(char::from_u32(code.try_into().ok()?)?.into()),
            _ => None,
        }
    }

    /// Whether it costs nothing and cannot fail.
    pub(crate) fn is_plain(&self) -> bool {
        match &self.term {
            Term::Integer(_) | Term::Text(_) | Term::None | Term::Variable(_) | Term::Global(_) => true,
            Term::Field(tuple, _) => tuple.is_plain(),
            _ => false,
        }
    }

    pub(super) fn unary(self, operator: Unary, ty: Type) -> Self {
        match (operator, self.constant().and_then(i64::checked_neg)) {
            (Unary::Negate, Some(negated)) => Self::integer(negated),
            _ => Term::Unary(operator, Box::new(self)).of(ty),
        }
    }

    /// On two integers.
    pub(super) fn binary(self, operator: Binary, right: Self) -> Self {
        let is_finite = |integer: &i64| integer.unsigned_abs() != INFINITY.unsigned_abs();
        let folded =
            self.constant().filter(is_finite).zip(right.constant().filter(is_finite)).and_then(|(left, right)| {
                match operator {
                    Binary::Add => left.checked_add(right),
                    Binary::Subtract => left.checked_sub(right),
                    Binary::Multiply => left.checked_mul(right),
                    Binary::Power => left.checked_pow(right.try_into().ok()?),
                    Binary::ShiftLeft => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
                    Binary::Divide if right > 0 => Some(left.div_euclid(right)),
                    Binary::Remainder if right > 0 => Some(left.rem_euclid(right)),
                    Binary::And => Some(left & right),
                    Binary::Or => Some(left | right),
                    Binary::Xor => Some(left ^ right),
                    Binary::Min => Some(left.min(right)),
                    Binary::Max => Some(left.max(right)),
                    _ => None,
                }
            });
        match (folded, operator, self.constant(), right.constant()) {
            (Some(integer), ..) => Self::integer(integer),
            // A sum is an integer, though its operand may be a boolean.
            _ if [&self, &right].iter().any(|operand| matches!(operand.term, Term::Convert(_))) => {
                Term::Binary(operator, Box::new(self), Box::new(right)).of(Type::Int)
            }
            (_, Binary::Add | Binary::Subtract, _, Some(0)) | (_, Binary::Multiply, _, Some(1)) => self,
            (_, Binary::Add, Some(0), _) => right,
            _ => Term::Binary(operator, Box::new(self), Box::new(right)).of(Type::Int),
        }
    }

    pub(super) fn plus(self, amount: i64) -> Self {
        self.binary(if amount < 0 { Binary::Subtract } else { Binary::Add }, Self::integer(amount.abs()))
    }

    pub(super) fn compare(self, comparison: Comparison, right: Self) -> Self {
        match self.constant().zip(right.constant()) {
            Some((left, right)) => Self::truth(comparison.holds(left, right)),
            None => Term::Compare(comparison, Box::new(self), Box::new(right)).of(Type::Bool),
        }
    }

    pub(super) fn negated(self) -> Self {
        match self.term {
            Term::Integer(truth) => Self::truth(truth == 0),
            Term::Unary(Unary::Not, inner) => *inner,
            Term::Compare(comparison, left, right) if left.ty.is_scalar() => left.compare(comparison.negated(), *right),
            _ => self.unary(Unary::Not, Type::Bool),
        }
    }

    pub(super) fn and(self, right: Self) -> Self {
        match (self.constant(), right.constant()) {
            (Some(0), _) | (_, Some(1)) => self,
            (Some(_), _) => right,
            _ => Term::And(Box::new(self), Box::new(right)).of(Type::Bool),
        }
    }

    pub(super) fn or(self, right: Self) -> Self {
        match (self.constant(), right.constant()) {
            (Some(1), _) | (_, Some(0)) => self,
            (Some(_), _) => right,
            _ => Term::Or(Box::new(self), Box::new(right)).of(Type::Bool),
        }
    }

    /// Both values have one type.
    pub(super) fn choice(self, then: Self, otherwise: Self) -> Self {
        let ty = then.ty.clone();
        match (self.constant(), then.constant(), otherwise.constant()) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            (_, _, Some(0)) if ty == Type::Bool => self.and(then),
            (_, Some(1), _) if ty == Type::Bool => self.or(otherwise),
            _ => Term::Choice(Box::new(self), Box::new(then), Box::new(otherwise)).of(ty),
        }
    }

    pub(super) fn convert(self, ty: Type) -> Self {
        match self.term {
            Term::Integer(integer) if ty == Type::Int => Self::integer(integer),
            _ => Term::Convert(Box::new(self)).of(ty),
        }
    }

    pub(super) fn length(self) -> Self {
        match (&self.ty, &self.term) {
            (Type::Tuple(fields), _) => Self::integer(fields.len() as i64),
            (_, Term::Text(text)) => Self::integer(text.chars().count() as i64),
            (Type::Char, _) => Self::integer(1),
            _ => self.unary(Unary::Length, Type::Int),
        }
    }

    pub(super) fn index(self, index: Self, ty: Type) -> Self {
        Term::Index(Box::new(self), Box::new(index)).of(ty)
    }

    pub(super) fn slice(self, start: Option<Self>, stop: Option<Self>) -> Self {
        let ty = self.ty.clone();
        Term::Slice(Box::new(self), start.map(Box::new), stop.map(Box::new)).of(ty)
    }

    pub(super) fn field(self, place: usize, ty: Type) -> Self {
        Term::Field(Box::new(self), place).of(ty)
    }

    pub(super) fn contains(self, item: Self) -> Self {
        Term::Contains(Box::new(self), Box::new(item)).of(Type::Bool)
    }

    pub(super) fn is_none(&self) -> Self {
        self.clone().unary(Unary::IsNone, Type::Bool)
    }

    /// A new container with the same items.
    pub(super) fn copied(self, ty: Type) -> Self {
        Term::Build(vec![Piece::Items(self)]).of(ty)
    }
}
