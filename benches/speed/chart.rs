//! Draws the ranking as bars that start at the peer's speed.

use crate::table::Standing;

const LINE: usize = 17;
const WIDTH: usize = 980;

/// Where a ratio is on the logarithmic axis.
fn x(ratio: f64) -> f64 {
    650.0 + 120.0 * ratio.clamp(0.03, 300.0).log10()
}

fn bar(line: usize, standing: &Standing) -> String {
    let Standing { ratio, target, .. } = *standing;
    let (y, from, to) = (line * LINE, x(ratio.min(1.0)), x(ratio.max(1.0)));
    let label = format!("{} / {}", standing.work, standing.peer).replace('`', "");
    let colour = match target {
        Some(target) if ratio < target => "#c0392b",
        Some(_) => "#2e8b57",
        None => "#7f93a8",
    };
    let mark = target.map_or(String::new(), |target| {
        format!(r#"<path d="M{:.0} {}v15" stroke="black"/>"#, x(target), y - 12)
    });
    let figure_at = to.max(target.map_or(0.0, x)) + 5.0;
    format!(
        r#"<text x="500" y="{y}" text-anchor="end">{label}</text>
<rect x="{from:.0}" y="{}" width="{:.0}" height="11" fill="{colour}"/>{mark}
<text x="{figure_at:.0}" y="{y}">{ratio:.2}×</text>
"#,
        y - 10,
        (to - from).max(1.0)
    )
}

pub fn svg(ranked: &[Standing]) -> String {
    let height = (ranked.len() + 3) * LINE;
    let grid = [0.1, 1.0, 10.0, 100.0].map(|ratio| {
        format!(
            r#"<path d="M{0:.0} 38V{height}" stroke="silver"/><text x="{0:.0}" y="34" text-anchor="middle">{ratio}×</text>"#,
            x(ratio)
        )
    });
    let bars: String = (3..).zip(ranked.iter().rev()).map(|(line, one)| bar(line, one)).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="11">
<rect width="{WIDTH}" height="{height}" fill="white"/>
<text x="10" y="16" font-weight="bold">Times as fast as the fastest peer or the physical limit. A tick is a target: green met, red missed.</text>
{}
{bars}</svg>
"#,
        grid.join("\n")
    )
}
