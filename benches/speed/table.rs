//! Prints the results as they come, and ranks them at the end.

/// One job through each of our interfaces, in nanoseconds.
#[derive(Clone, Copy)]
pub struct Ours {
    pub rust: f64,
    pub c: Option<f64>,
    pub qkc: Option<f64>,
}

impl Ours {
    pub fn new(rust: f64, c: Option<f64>, qkc: Option<f64>) -> Self {
        Self { rust, c, qkc }
    }

    pub fn each_of(self, count: usize) -> Self {
        let each = |time| time / count as f64;
        Self::new(each(self.rust), self.c.map(each), self.qkc.map(each))
    }
}

/// A peer or a physical limit: its name, its time if it could be run, and the ratio to reach.
pub type Peer<'a> = (&'a str, Option<f64>, Option<f64>);

/// A job beside its fastest peer.
pub struct Standing {
    pub work: String,
    pub peer: String,
    pub ratio: f64,
    pub target: Option<f64>,
}

pub struct Table(Vec<Standing>);

fn spelled(nanoseconds: Option<f64>) -> String {
    let Some(time) = nanoseconds else { return String::new() };
    let (scale, unit) = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
        .into_iter()
        .find(|unit| time >= unit.0)
        .unwrap_or((1.0, "ns"));
    format!("{:.*} {unit}", 2usize.saturating_sub((time / scale).log10() as usize), time / scale)
}

impl Table {
    pub fn start() -> Self {
        println!("| Work | Rust | C | `qkc` | Peer | Peer / Rust | Target |");
        println!("|---|--:|--:|--:|---|--:|---|");
        Self(Vec::new())
    }

    /// Prints a line for each peer.
    pub fn row(&mut self, work: &str, ours: Ours, peers: &[Peer]) {
        let [rust, c, qkc] = [Some(ours.rust), ours.c, ours.qkc].map(spelled);
        let mut left = format!("| {work} | {rust} | {c} | {qkc} |");
        let mut standings = Vec::new();
        for &(peer, time, target) in peers {
            let ratio = time.map(|time| time / ours.rust);
            let verdict = target.zip(ratio).map_or(String::new(), |(target, ratio)| {
                format!("{target}× {}", if ratio >= target { "met" } else { "**missed**" })
            });
            let shown = ratio.map_or("not run".into(), |ratio| format!("{ratio:.2}×"));
            println!("{left} {peer} {} | {shown} | {verdict} |", spelled(time));
            left = "| | | | |".into();
            let standing = |ratio| Standing { work: work.into(), peer: peer.into(), ratio, target };
            standings.extend(ratio.map(standing));
        }
        self.0.extend(standings.into_iter().min_by(|a, b| a.ratio.total_cmp(&b.ratio)));
    }

    /// The furthest behind comes first.
    pub fn ranked(mut self) -> Vec<Standing> {
        self.0.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        self.0
    }
}
