//! Which vector instructions the kernels use.

use std::sync::OnceLock;

use super::{Error, Result};

/// A family of processor instructions. Every kernel gives the same results with each.
///
/// The environment variable `GRUNDY_INSTRUCTIONS` (`portable`, `avx2` or `avx512`) overrides the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Instructions {
    /// Plain 64-bit words, on any processor.
    Portable,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// The above, and AVX-512 F, BW, DQ and VL.
    Avx512,
}

impl Instructions {
    const VARIABLE: &str = "GRUNDY_INSTRUCTIONS";

    /// The family in use, or an error if the environment asks for one that this processor lacks.
    pub fn requested() -> Result<Self> {
        let Some(name) = std::env::var_os(Self::VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(Self::best());
        };
        Self::available().find(|family| name.eq_ignore_ascii_case(family.name())).ok_or_else(|| {
            let names: Vec<&str> = Self::available().map(Self::name).collect();
            Error::input(format!("{} is {name:?}, but this processor offers {}", Self::VARIABLE, names.join(", ")))
        })
    }

    /// The family in use, which this processor always has.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: OnceLock<Instructions> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::requested().unwrap_or_else(|_| Self::best()))
    }

    /// Every family that this processor has.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512].into_iter().filter(|&family| family <= Self::best())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    pub(crate) fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
                let wide = has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
                return if wide { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Portable
    }
}
