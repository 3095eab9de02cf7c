//! What an expression may be while it is translated. Only data reaches the typed form.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use ruff_python_ast::{Expr, Parameters, StmtFunctionDef};
use ruff_text_size::TextRange;

use crate::rules::typed::form::Expression;
use crate::rules::typed::syntax::{Body, last_name};

/// Names something in a way that is the same in each pass.
pub(super) type Key = u64;

pub(super) fn key(parts: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// Tells a node of a syntax tree from all others, those of the prelude included.
pub(super) fn address<T>(node: &T) -> usize {
    std::ptr::from_ref(node).addr()
}

#[derive(Clone)]
pub(super) enum Value<'a> {
    Data(Expression),
    Function(Closure<'a>),
    /// A function, a type or a module of the library.
    Library(&'a str),
    /// A method, with its object unless it was named through the type.
    Method(Option<Expression>, &'a str),
    /// The start, the stop and the step.
    Range(Box<[Expression; 3]>),
    Stream(Rc<Stream<'a>>),
    /// `split(...)`, which a question passes through `start` and a move does not.
    Split(Vec<Argument<'a>>),
}

/// Items that are computed by the loop which reads them. All their data is pinned.
pub(super) enum Stream<'a> {
    /// A generator, its arguments, its key and the frame that called it.
    Generator(Closure<'a>, Vec<Value<'a>>, Key, usize),
    /// A comprehension, its first source and its frame.
    Comprehension(&'a Expr, Value<'a>, usize),
    /// The start and the step.
    Count(Expression, Expression),
    Zip(Vec<Value<'a>>),
    Product(Vec<Value<'a>>),
    Chain(Vec<Value<'a>>),
    /// A view of a dictionary, which may be read again.
    View(Expression, View),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum View {
    Keys,
    Values,
    Items,
}

#[derive(Clone)]
pub(super) enum Argument<'a> {
    One(Value<'a>),
    /// `*items`, for a sequence or string whose length is not known.
    Spread(Expression),
}

#[derive(Clone, Default)]
pub(super) struct Arguments<'a> {
    pub(super) positional: Vec<Argument<'a>>,
    pub(super) keywords: Vec<(&'a str, Value<'a>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Closure<'a> {
    pub(super) name: &'a str,
    pub(super) span: TextRange,
    pub(super) address: usize,
    pub(super) parameters: Option<&'a Parameters>,
    pub(super) body: Body<'a>,
    /// Where it was defined.
    pub(super) frame: usize,
    pub(super) decorator: Option<&'a str>,
}

impl<'a> Closure<'a> {
    pub(super) fn of(function: &'a StmtFunctionDef, frame: usize) -> Self {
        let decorator = function.decorator_list.first().map(|it| &it.expression);
        Self {
            name: &function.name,
            span: function.name.range,
            address: address(function),
            parameters: Some(&function.parameters),
            body: Body::Block(&function.body),
            frame,
            decorator: decorator.and_then(|it| last_name(it.as_call_expr().map_or(it, |call| &call.func))),
        }
    }
}

impl<'a> From<Expression> for Value<'a> {
    fn from(expression: Expression) -> Self {
        Self::Data(expression)
    }
}

impl<'a> From<Stream<'a>> for Value<'a> {
    fn from(stream: Stream<'a>) -> Self {
        Self::Stream(Rc::new(stream))
    }
}

impl<'a> Arguments<'a> {
    pub(super) fn of(values: impl IntoIterator<Item = Value<'a>>) -> Self {
        Self { positional: values.into_iter().map(Argument::One).collect(), keywords: Vec::new() }
    }

    pub(super) fn take(&mut self, keyword: &str) -> Option<Value<'a>> {
        let place = self.keywords.iter().position(|given| given.0 == keyword)?;
        Some(self.keywords.remove(place).1)
    }

    /// The arguments, if there is neither a keyword nor a spread among them.
    pub(super) fn simple(&self) -> Option<Vec<Value<'a>>> {
        let one =
            |argument: &Argument<'a>| if let Argument::One(value) = argument { Some(value.clone()) } else { None };
        self.positional.iter().map(one).collect::<Option<_>>().filter(|_| self.keywords.is_empty())
    }

    pub(super) fn data_mut(&mut self) -> Vec<&mut Expression> {
        let positional = self.positional.iter_mut().filter_map(|argument| match argument {
            Argument::One(value) => value.data_mut(),
            Argument::Spread(items) => Some(items),
        });
        positional.chain(self.keywords.iter_mut().filter_map(|keyword| keyword.1.data_mut())).collect()
    }
}

impl Value<'_> {
    pub(super) fn as_data(&self) -> Option<&Expression> {
        if let Self::Data(expression) = self { Some(expression) } else { None }
    }

    pub(super) fn data_mut(&mut self) -> Option<&mut Expression> {
        if let Self::Data(expression) = self { Some(expression) } else { None }
    }

    /// Whether it can be read only once.
    pub(super) fn is_iterator(&self) -> bool {
        use crate::rules::typed::types::{Kind, Type};
        match self {
            Self::Stream(stream) => !matches!(**stream, Stream::View(..)),
            Self::Data(data) => matches!(data.ty, Type::Sequence(Kind::Iterator, _)),
            _ => false,
        }
    }

    /// Stands for its type.
    pub(super) fn key(&self) -> Key {
        let all = |values: &[Self]| values.iter().map(Self::key).collect::<Vec<_>>();
        match self {
            Self::Data(data) => key(&data.ty),
            Self::Function(closure) => key(closure.address),
            Self::Library(name) | Self::Method(_, name) => key(name),
            Self::Range(_) | Self::Split(_) => 0,
            Self::Stream(stream) => match &**stream {
                Stream::Generator(_, _, own, _) => *own,
                Stream::Comprehension(node, first, _) => key((address(*node), first.key())),
                Stream::Count(..) => 1,
                Stream::Zip(members) | Stream::Product(members) | Stream::Chain(members) => {
                    key((std::mem::discriminant(&**stream), all(members)))
                }
                Stream::View(dictionary, view) => key((&dictionary.ty, view)),
            },
        }
    }
}
