//! The C++ type for each type.

use crate::rules::typed::{Kind, Type};

/// Whether the fields of a tuple have one type, so that it is a `std::array`.
pub(super) fn is_array(fields: &[Type]) -> bool {
    fields.first().is_some_and(|first| fields.iter().all(|field| spelled(field) == spelled(first)))
}

/// Whether a value has no memory of its own, so that to copy it costs little.
pub(super) fn is_flat(ty: &Type) -> bool {
    !ty.any(&|inner| !inner.is_scalar() && !matches!(inner, Type::Tuple(_) | Type::Optional(_)))
}

pub(super) fn spelled(ty: &Type) -> String {
    match ty {
        Type::Unknown | Type::Int => "ll".to_owned(),
        Type::None => "std::monostate".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Outcome => "Outcome".to_owned(),
        Type::Char => "char".to_owned(),
        Type::Text => "std::string".to_owned(),
        Type::Tuple(fields) => {
            let fields: Vec<String> = fields.iter().map(spelled).collect();
            match fields.first().filter(|first| fields.iter().all(|field| field == *first)) {
                Some(each) => format!("std::array<{each}, {}>", fields.len()),
                None => format!("std::tuple<{}>", fields.join(", ")),
            }
        }
        Type::Sequence(_, item) => format!("std::vector<{}>", spelled(item)),
        Type::Set(Kind::Mutable, item) => format!("std::set<{}>", spelled(item)),
        Type::Set(_, item) => format!("FrozenSet<{}>", spelled(item)),
        Type::Dict(_, key, item) => format!("Dict<{}, {}>", spelled(key), spelled(item)),
        Type::Optional(value) => format!("std::optional<{}>", spelled(value)),
        Type::Nested => "Nested".to_owned(),
        Type::State => "State".to_owned(),
        Type::Move => "Move".to_owned(),
    }
}
