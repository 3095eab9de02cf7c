//! Keeps the user's names, except where C++ has a use for them.

use super::support::is_helper;

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if \
    inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch \
    template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void \
    volatile wchar_t while xor xor_eq";

/// What a translation itself names.
const OWN: &str = "DRAW LOSS WIN Move Outcome State Visit ll main play_move print rule size_t solve std";

/// Macros of the usual headers, on Linux and Windows, that no pattern below covers.
const MACROS: &str = "BUFSIZ DOMAIN EOF INFINITY MAXFLOAT NAN NFDBITS NULL OVERFLOW PLOSS SING SNAN SNANF SNANL TLOSS \
    UNDERFLOW WCONTINUED WEOF WEXITED WEXITSTATUS WIFCONTINUED WIFEXITED WIFSIGNALED WIFSTOPPED WIN32 WIN64 WINNT \
    WNOHANG WNOWAIT WSTOPPED WSTOPSIG WTERMSIG WUNTRACED L_ctermid L_cuserid L_tmpnam P_tmpdir alloca assert be16toh \
    be32toh be64toh environ errno htobe16 htobe32 htobe64 htole16 htole32 htole64 i386 issubnormal le16toh le32toh \
    le64toh linux math_errhandling offsetof stderr stdin stdout strdupa strndupa unix";

/// The error numbers, less their first letter.
const ERRORS: &str = "2BIG ACCES ADDRINUSE ADDRNOTAVAIL ADV AFNOSUPPORT AGAIN ALREADY BADE BADF BADFD BADMSG BADR \
    BADRQC BADSLT BFONT BUSY CANCELED CHILD CHRNG COMM CONNABORTED CONNREFUSED CONNRESET DEADLK DEADLOCK DESTADDRREQ \
    DOM DOTDOT DQUOT EXIST FAULT FBIG HOSTDOWN HOSTUNREACH HWPOISON IDRM ILSEQ INPROGRESS INTR INVAL IO ISCONN ISDIR \
    ISNAM KEYEXPIRED KEYREJECTED KEYREVOKED L2HLT L2NSYNC L3HLT L3RST LIBACC LIBBAD LIBEXEC LIBMAX LIBSCN LNRNG LOOP \
    MEDIUMTYPE MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NAVAIL NETDOWN NETRESET NETUNREACH NFILE NOANO NOBUFS NOCSI \
    NODATA NODEV NOENT NOEXEC NOKEY NOLCK NOLINK NOMEDIUM NOMEM NOMSG NONET NOPKG NOPROTOOPT NOSPC NOSR NOSTR NOSYS \
    NOTBLK NOTCONN NOTDIR NOTEMPTY NOTNAM NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NOTUNIQ NXIO OPNOTSUPP OVERFLOW \
    OWNERDEAD PERM PFNOSUPPORT PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE REMCHG REMOTE REMOTEIO RESTART RFKILL ROFS \
    SHUTDOWN SOCKTNOSUPPORT SPIPE SRCH SRMNT STALE STRPIPE TIME TIMEDOUT TOOMANYREFS TXTBSY UCLEAN UNATCH USERS \
    WOULDBLOCK XDEV XFULL";

const MACRO_PREFIXES: [&str; 13] =
    ["CHAR_", "EXIT_", "FD_", "FP_", "HUGE_", "LC_", "MATH_", "MB_", "M_", "RENAME_", "SEEK_", "SNANF", "PTHREAD_"];
const MACRO_SUFFIXES: [&str; 7] = ["_C", "_BIT", "_ENDIAN", "_MAX", "_MIN", "_WIDTH", "BYTE_ORDER"];

/// Templates of the standard library that a call with a container for an argument would find too, and might prefer.
const FOUND_BY_ARGUMENT: &str = "accumulate addressof advance apply as_const begin cbegin cend clamp copy count cref \
    data destroy distance empty end equal erase exchange fill find forward gcd generate get includes invoke iota lcm \
    make_pair make_tuple max merge min minmax move next partition prev rbegin reduce ref remove rend replace reverse \
    rotate sample search shuffle size sort swap tie to_string transform unique visit";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

pub(super) fn is_reserved(name: &str) -> bool {
    [KEYWORDS, OWN, MACROS].iter().any(|list| is_in(list, name))
        || is_helper(name)
        || name.strip_prefix('E').is_some_and(|rest| is_in(ERRORS, rest))
        || MACRO_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !name.ends_with('_')
        || MACRO_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

pub(super) fn is_found_by_argument(name: &str) -> bool {
    is_in(FOUND_BY_ARGUMENT, name)
}

/// The nearest name to `wanted` that C++ allows and that is not taken.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let spelled =
        |letter: char| if letter.is_ascii() { letter.to_string() } else { format!("u{:x}", u32::from(letter)) };
    let spelled: String = wanted.chars().map(spelled).collect();
    // Names with a leading or a doubled underscore belong to the compiler.
    let mut base = spelled.split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if !base.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        base.insert_str(0, "each");
    }
    let first = if is_reserved(&base) { format!("{base}_") } else { base.clone() };
    let later =
        (2..).map(|number| format!("{base}_{number}")).map(|name| if is_reserved(&name) { name + "_" } else { name });
    std::iter::once(first).chain(later).find(|name| !is_taken(name)).unwrap_or(base)
}
