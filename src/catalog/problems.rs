//! How the judge problems that the catalogue lists are answered.

use super::entry::Entry;

/// Problems that read and print alike, and the command for them. Where no format fits, it names a problem file.
const COMMANDS: &[(&[&str], &str)] = &[
    (&["AcWing 891"], "grundy judge nim --format single"),
    (&["CSES 1730"], "grundy judge nim --words first,second"),
    (&["Luogu P2197"], "grundy judge nim --words Yes,No"),
    (&["Nowcoder contest 26125 B"], "grundy judge nim --format updates"),
    (&["Nowcoder contest 26125 A"], "grundy judge sub:1,3,9 --format pairs"),
    (&["AcWing 893"], "grundy judge samples/problems/acwing_893.py"),
    (&["CSES 1729"], "grundy judge samples/problems/cses_1729.py"),
    (&["HDU 1846"], "grundy judge samples/problems/hdu_1846.py"),
    (&["HDU 1847"], "grundy judge samples/problems/hdu_1847.py"),
    (&["HDU 1848"], "grundy judge samples/problems/hdu_1848.py"),
    (&["Project Euler 306"], "grundy count dawson-kayles --piles 1 --to 10^6"),
    (&["Project Euler 310"], "grundy count sub:squares --piles 3 --from 0 --to 10^5 --unordered"),
    (&["CSES 2207"], "grundy judge grundys-game --format each --words first,second"),
    (&["HDU 3032"], "grundy judge lasker --words Alice,Bob"),
    (&["HDU 1527", "Luogu P2252", "POJ 1067"], "grundy judge wythoff --format pairs --words 1,0"),
    (&["HDU 2516"], "grundy judge samples/problems/hdu_2516.py"),
    (&["HDU 1525", "POJ 2348"], "grundy judge samples/problems/hdu_1525.py"),
    (&["Luogu P1290"], "grundy judge euclid:zero --format each --words 'Stan wins,Ollie wins'"),
    (&["AcWing 892"], "grundy judge staircase --format single"),
    (&["CSES 1099"], "grundy judge samples/problems/cses_1099.py"),
    (&["POJ 1704"], "grundy judge samples/problems/poj_1704.py"),
    (&["HDU 3537"], "grundy judge samples/problems/hdu_3537.py"),
    (&["HDU 3404"], "grundy judge samples/problems/hdu_3404.py"),
    (&["Library Checker nim_product_64"], "grundy nimber mul"),
    (&["AcWing 1319"], "grundy judge samples/problems/acwing_1319.py"),
    (&["HDU 1524", "POJ 2425"], "grundy judge samples/problems/poj_2425.py"),
    (&["AtCoder AGC017 D"], "grundy solve hackenbush:/dev/stdin --layout tree"),
];

impl Entry {
    /// Each of its [`problems`](Self::problems), with the command that answers that problem's input. Paths are those
    /// of the source package.
    pub fn commands(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let command = |problem| COMMANDS.iter().find(|(problems, _)| problems.contains(problem)).map(|row| row.1);
        self.problems.iter().filter_map(move |problem| Some((*problem, command(problem)?)))
    }
}
