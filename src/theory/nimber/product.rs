//! The nim product on 64 bits.
//!
//! The nimbers below X = 2^(2^k) form a field, and those below X^2 are its extension by X^2 = X + h, where h = X / 2
//! (Conway, On Numbers and Games, chapter 6). Logarithms multiply 16 bits, and two Karatsuba steps reach 64.

use std::sync::LazyLock;

/// How many 16-bit nimbers are not zero.
const ORDER: u32 = 0xFFFF;
/// Its powers are all of those.
const GENERATOR: u64 = 258;

static LOGARITHMS: LazyLock<Logarithms> = LazyLock::new(Logarithms::new);

struct Logarithms {
    logarithms: Box<[u16; 1 << 16]>,
    /// With two entries to spare, since `power` reduces its exponent only roughly.
    powers: Box<[u16; (1 << 16) + 2]>,
    /// The logarithms of h = 2^15 and of its square.
    half: u32,
    half_squared: u32,
}

/// The product of two nimbers of `bits` bits, a power of two, straight from the rule for X^2.
pub(super) fn by_halving(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let (half, mask) = (bits / 2, (1 << (bits / 2)) - 1);
    let (a1, a0, b1, b0) = (a >> half, a & mask, b >> half, b & mask);
    let low = by_halving(a0, b0, half);
    let carried = by_halving(by_halving(a1, b1, half), 1 << (half - 1), half);
    (by_halving(a0 ^ a1, b0 ^ b1, half) ^ low) << half | (low ^ carried)
}

impl Logarithms {
    fn new() -> Self {
        // Multiplying by a constant is linear, so a table for each byte does it.
        let mut times_generator = [[0_u16; 256]; 2];
        for (byte, table) in times_generator.iter_mut().enumerate() {
            for place in 0..8 {
                let image = by_halving(1 << (8 * byte + place), GENERATOR, 16) as u16;
                for lower in 0..1 << place {
                    table[1 << place | lower] = table[lower] ^ image;
                }
            }
        }
        let (mut logarithms, mut powers, mut power) = (zeros::<{ 1 << 16 }>(), zeros(), 1_u16);
        for (exponent, entry) in powers.iter_mut().enumerate() {
            *entry = power;
            logarithms[usize::from(power)] = (exponent as u32 % ORDER) as u16;
            power = times_generator[0][usize::from(power & 0xFF)] ^ times_generator[1][usize::from(power >> 8)];
        }
        let half = u32::from(logarithms[1 << 15]);
        Self { logarithms, powers, half, half_squared: 2 * half % ORDER }
    }

    #[inline]
    fn logarithm(&self, a: u32) -> u32 {
        self.logarithms[a as u16 as usize].into()
    }

    /// The generator to an exponent of at most three times the order.
    #[inline]
    fn power(&self, exponent: u32) -> u32 {
        self.powers[((exponent & ORDER) + (exponent >> 16)) as usize].into()
    }

    /// The product of 16-bit `a` and `b` and the nimber whose logarithm is `factor`.
    #[inline]
    fn multiply_16(&self, a: u32, b: u32, factor: u32) -> u32 {
        let product = self.power(self.logarithm(a) + self.logarithm(b) + factor);
        if a == 0 || b == 0 { 0 } else { product }
    }

    #[inline]
    fn multiply_32(&self, a: u32, b: u32) -> u32 {
        let (a1, a0, b1, b0) = (a >> 16, a & 0xFFFF, b >> 16, b & 0xFFFF);
        let low = self.multiply_16(a0, b0, 0);
        (self.multiply_16(a0 ^ a1, b0 ^ b1, 0) ^ low) << 16 | (low ^ self.multiply_16(a1, b1, self.half))
    }

    /// The product with 2^31.
    #[inline]
    fn times_half_32(&self, a: u32) -> u32 {
        let (a1, a0) = (a >> 16, a & 0xFFFF);
        self.multiply_16(a0 ^ a1, 1, self.half) << 16 | self.multiply_16(a1, 1, self.half_squared)
    }
}

fn zeros<const LENGTH: usize>() -> Box<[u16; LENGTH]> {
    vec![0; LENGTH].try_into().expect("the length is the one asked for")
}

fn halves(a: u64) -> (u32, u32) {
    ((a >> 32) as u32, a as u32)
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

pub(super) fn multiply(a: u64, b: u64) -> u64 {
    let (tables, (a1, a0), (b1, b0)) = (&*LOGARITHMS, halves(a), halves(b));
    let low = tables.multiply_32(a0, b0);
    joined(tables.multiply_32(a0 ^ a1, b0 ^ b1) ^ low, low ^ tables.times_half_32(tables.multiply_32(a1, b1)))
}

/// The inverse of a nimber that is not zero.
pub(super) fn inverse(a: u64) -> u64 {
    if a < 1 << 16 {
        return LOGARITHMS.power(ORDER - LOGARITHMS.logarithm(a as u32)).into();
    }
    // The product with the conjugate, in which X + 1 replaces X, lies in the field below.
    let half = if a < 1 << 32 { 16 } else { 32 };
    let conjugate = a ^ (a >> half);
    multiply(conjugate, inverse(multiply(a, conjugate)))
}

pub(super) fn square_root(a: u64) -> u64 {
    match a {
        0 => 0,
        1..=0xFFFF => {
            // The order is odd, so one of the two exponents can be halved.
            let exponent = LOGARITHMS.logarithm(a as u32);
            LOGARITHMS.power((exponent + exponent % 2 * ORDER) / 2).into()
        }
        _ => {
            let half = if a < 1 << 32 { 16 } else { 32 };
            let (a1, a0) = (a >> half, a & ((1 << half) - 1));
            square_root(a1) << half | square_root(a0 ^ multiply(a1, 1 << (half - 1)))
        }
    }
}
