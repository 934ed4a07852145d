//! The grey textures that are laid over wood, stone, paving and turf. Each repeats after four metres.
//!
//! A pattern gives the sRGB brightness at a point from 0 to 1 each way, with Y down.

use glam::{FloatExt, IVec2, Vec2, ivec2, vec2};

const SIZE: u32 = 512;

type Pattern = fn(Vec2) -> f32;

/// The name and the PNG file of each.
pub fn all() -> [(&'static str, Vec<u8>); 10] {
    let patterns: [(&str, Pattern); 10] = [
        ("planks", planks),
        ("grain", grain),
        ("masonry", masonry),
        ("rock", rock),
        ("shingles", shingles),
        ("panels", panels),
        ("setts", setts),
        ("bricks", bricks),
        ("gravel", gravel),
        ("turf", turf),
    ];
    patterns.map(|(name, pattern)| (name, png_of(pattern)))
}

fn png_of(pattern: Pattern) -> Vec<u8> {
    /// Fewer greys pack better, and show no bands in a rough surface.
    const GREY_STEP: u8 = 3;
    let grey = |index: u32| {
        let point = (vec2((index % SIZE) as f32, (index / SIZE) as f32) + 0.5) / SIZE as f32;
        (pattern(point) * 255.0) as u8 / GREY_STEP * GREY_STEP
    };
    let pixels: Vec<u8> = (0..SIZE * SIZE).map(grey).collect();
    let mut bytes = Vec::new();
    let mut writer =
        png::Encoder::new(&mut bytes, SIZE, SIZE).write_header().expect("memory has room");
    writer.write_image_data(&pixels).expect("there is a byte for each pixel");
    writer.finish().expect("memory has room");
    bytes
}

/// From -0.5 to 0.5, for a cell of a grid that repeats after `cells`.
fn chance(cell: IVec2, cells: IVec2, salt: u64) -> f32 {
    let cell = cell.rem_euclid(cells).as_u64vec2();
    let seed = (cell.x << 40 | cell.y << 20 | salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    fastrand::Rng::with_seed(seed).u16(..) as f32 / f32::from(u16::MAX) - 0.5
}

/// Smooth, from -0.5 to 0.5, with so many features across and down.
fn noise(point: Vec2, across: i32, down: i32) -> f32 {
    let cells = ivec2(across, down);
    let on_grid = point * cells.as_vec2();
    let within = on_grid - on_grid.floor();
    let blend = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| chance(on_grid.floor().as_ivec2() + ivec2(x, y), cells, across as u64);
    let row = |y| corner(0, y).lerp(corner(1, y), blend.x);
    row(0).lerp(row(1), blend.y)
}

fn roughness(point: Vec2) -> f32 {
    0.5 * noise(point, 16, 16) + 0.4 * noise(point, 48, 48) + 0.35 * noise(point, 160, 160)
}

/// The board, stone or tile that a point is on.
struct Unit {
    /// Its own, from -0.5 to 0.5.
    tone: f32,
    /// From its nearest edge, as a share of the whole texture.
    inset: f32,
    /// From 0 at its top to 1 at its foot.
    down: f32,
}

impl Unit {
    /// Of rows that are each shifted by half a unit, and by some share of one at random.
    fn in_courses(point: Vec2, cells: IVec2, stagger: f32) -> Self {
        let row = (point.y * cells.y as f32).floor();
        let shift = row / 2.0 + stagger * chance(ivec2(0, row as i32), cells, 1);
        let on_grid = point * cells.as_vec2() + Vec2::X * shift;
        let within = on_grid - on_grid.floor();
        Self {
            tone: chance(on_grid.floor().as_ivec2(), cells, 2),
            inset: (within.min(1.0 - within) / cells.as_vec2()).min_element(),
            down: within.y,
        }
    }

    /// Of a Voronoi diagram, whose sites stray from a grid by some share of a cell.
    fn of_cells(point: Vec2, cells: IVec2, stray: f32) -> Self {
        let on_grid = point * cells.as_vec2();
        let site = |index: i32| {
            let cell = on_grid.floor().as_ivec2() + ivec2(index % 3 - 1, index / 3 - 1);
            let offset = vec2(chance(cell, cells, 3), chance(cell, cells, 4)) * stray;
            (cell, on_grid - (cell.as_vec2() + 0.5 + offset))
        };
        let mut sites: [_; 9] = std::array::from_fn(|index| site(index as i32));
        sites.sort_by(|(_, a), (_, b)| a.length_squared().total_cmp(&b.length_squared()));
        let [(cell, nearest), (_, next), ..] = sites;
        Self {
            tone: chance(cell, cells, 5),
            inset: (next.length() - nearest.length()) / 2.0 / cells.max_element() as f32,
            down: nearest.y + 0.5,
        }
    }

    /// 1 in a joint of some millimetres each side, and 0 on the unit's face.
    fn joint(&self, millimetres: f32) -> f32 {
        (1.5 - self.inset * 4000.0 / millimetres).clamp(0.0, 1.0)
    }
}

fn planks(point: Vec2) -> f32 {
    let board = Unit::in_courses(point, ivec2(1, 16), 1.0);
    let along = point + Vec2::X * board.tone * 7.0;
    let streaks = 0.1 * noise(along, 6, 128) + 0.07 * noise(along, 20, 256);
    0.9 + 0.13 * board.tone + streaks - 0.4 * board.joint(9.0)
}

fn grain(point: Vec2) -> f32 {
    0.9 + 0.13 * noise(point, 72, 3) + 0.1 * noise(point, 200, 10) + 0.06 * noise(point, 5, 4)
}

fn masonry(point: Vec2) -> f32 {
    let wobble = vec2(noise(point, 40, 40), noise(point, 36, 44)) * 0.004;
    let stone = Unit::in_courses((point + wobble).rem_euclid(Vec2::ONE), ivec2(5, 10), 0.5);
    let face = 0.9 + 0.14 * stone.tone + 0.1 * roughness(point);
    face - 0.2 * stone.joint(14.0) - 0.06 * stone.joint(45.0)
}

fn rock(point: Vec2) -> f32 {
    let warp = vec2(noise(point, 7, 9), noise(point, 10, 6)) * 0.05;
    let slab = Unit::of_cells(point + warp, ivec2(3, 6), 1.0);
    let chip = Unit::of_cells(point + warp * 0.6, ivec2(10, 15), 1.0);
    // Cracks come and go, or they would make a net.
    let crack = slab.joint(22.0) * (0.45 + 1.6 * noise(point, 5, 5)).clamp(0.0, 1.0);
    let relief =
        0.16 * slab.tone - 0.13 * (slab.down - 0.5) + 0.09 * chip.tone - 0.06 * (chip.down - 0.5);
    0.86 + relief + 0.12 * roughness(point) - 0.25 * crack
}

fn shingles(point: Vec2) -> f32 {
    let tile = Unit::in_courses(point, ivec2(12, 14), 0.3);
    let shade_of_the_row_above = (1.0 - 3.5 * tile.down).max(0.0);
    0.93 + 0.14 * tile.tone + 0.06 * noise(point, 128, 20)
        - 0.25 * shade_of_the_row_above
        - 0.17 * tile.joint(8.0)
}

fn panels(point: Vec2) -> f32 {
    let panel = Unit::in_courses(point, ivec2(2, 4), 0.0);
    let from_rivet = ((point * 16.0).fract() - 0.5).length();
    let is_rivet = from_rivet < 0.07 && panel.inset < 0.04;
    0.96 + 0.06 * panel.tone - 0.3 * panel.joint(10.0) - 0.2 * f32::from(is_rivet)
}

fn setts(point: Vec2) -> f32 {
    let stone = Unit::of_cells(point, ivec2(15, 15), 0.6);
    0.92 + 0.13 * stone.tone + 0.06 * roughness(point)
        - 0.17 * stone.joint(11.0)
        - 0.06 * stone.joint(34.0)
}

fn bricks(point: Vec2) -> f32 {
    let brick = Unit::in_courses(point, ivec2(12, 24), 0.0);
    0.91 + 0.16 * brick.tone + 0.06 * roughness(point) - 0.2 * brick.joint(8.0)
}

fn gravel(point: Vec2) -> f32 {
    let pebble = Unit::of_cells(point, ivec2(90, 90), 1.0);
    0.89 + 0.14 * pebble.tone + 0.07 * noise(point, 6, 6) + 0.06 * noise(point, 20, 20)
}

/// Clumps, each lit on top, of fine blades.
fn turf(point: Vec2) -> f32 {
    let warp = vec2(noise(point, 50, 50), noise(point, 56, 46)) * 0.035;
    let clump = Unit::of_cells(point + warp, ivec2(14, 14), 1.0);
    let blades = 0.13 * noise(point + warp, 220, 90) + 0.1 * noise(point, 100, 240);
    0.85 + 0.09 * clump.tone + 0.07 * noise(point, 5, 5) - 0.05 * clump.joint(30.0) + blades
}
