//! The shapes that each kind of unit is drawn with. In these tables, `x` is measured from the middle of the figure.

use super::Point;
use crate::unit::Location::{self, *};
use crate::unit::{Design, Frame, Motion};

const WIDTH: f32 = 240.0;
const SUITS_IN_A_ROW: usize = 3;
/// Each suit of a squad has this much of the grid.
const ROOM_FOR_A_SUIT: Point = [80.0, 84.0];

type Corners = &'static [(i16, i16)];

pub(super) fn grid(design: &Design) -> Point {
    let height = match design.blueprint().frame {
        Frame::Mek(_) | Frame::Vehicle(_) | Frame::Fighter(_) => 290.0,
        Frame::ProtoMek(_) => 170.0,
        Frame::BattleArmor(squad) => ROOM_FOR_A_SUIT[1] * usize::from(squad.troopers).div_ceil(SUITS_IN_A_ROW) as f32,
        Frame::Infantry(_) => 86.0,
        Frame::NonCombatant { .. } => 120.0,
        Frame::Placeholder => 0.0,
    };
    [WIDTH, height]
}

pub(super) fn plate(design: &Design, location: Location, is_rear: bool) -> Vec<Point> {
    const SUIT: Corners = &[
        (-17, 15),
        (17, 15),
        (22, 21),
        (22, 54),
        (16, 64),
        (-16, 64),
        (-22, 54),
        (-22, 21),
    ];
    let corners = match design.blueprint().frame {
        Frame::Mek(_) => of_mek(location, is_rear, design.blueprint().is_quad()),
        Frame::Vehicle(_) if design.has(Rotor) => of_vtol(design, location),
        Frame::Vehicle(_) => of_vehicle(design, location),
        Frame::Fighter(_) => of_fighter(location),
        Frame::ProtoMek(_) => of_protomek(location),
        Frame::BattleArmor(_) => return placed(SUIT, false, origin_of_suit(design, location.index())),
        Frame::Infantry(_) => &[
            (-112, 1),
            (112, 1),
            (119, 8),
            (119, 78),
            (112, 85),
            (-112, 85),
            (-119, 78),
            (-119, 8),
        ],
        Frame::NonCombatant { .. } | Frame::Placeholder => &[
            (-105, 1),
            (105, 1),
            (119, 15),
            (119, 105),
            (105, 119),
            (-105, 119),
            (-119, 105),
            (-119, 15),
        ],
    };
    let is_left = matches!(location, LeftTorso | LeftArm | LeftLeg | Left | LeftWing);
    placed(corners, is_left, [WIDTH / 2.0, 0.0])
}

/// Each shape is drawn on the right, and again mirrored on the left.
#[rustfmt::skip]
pub(super) fn trim(design: &Design) -> Vec<Vec<Point>> {
    let shapes: &[Corners] = match design.blueprint().frame {
        Frame::Mek(_) if design.blueprint().is_quad() => &[
            &[(30, 262), (66, 262), (70, 276), (26, 276)],
            &[(82, 274), (114, 274), (119, 289), (76, 289)],
            &[(66, 84), (84, 84), (84, 104), (66, 104)],
            &[(0, 134), (40, 134), (40, 168), (0, 176)],
        ],
        Frame::Mek(_) => &[
            &[(32, 274), (70, 274), (78, 289), (24, 289)],
            &[(88, 168), (112, 168), (114, 181), (108, 189), (92, 189), (86, 181)],
            &[(66, 44), (84, 44), (84, 64), (66, 64)],
            &[(0, 134), (40, 134), (40, 168), (0, 176)],
        ],
        Frame::Vehicle(_) if design.has(Rotor) => &[
            &[(0, 118), (108, 18), (117, 28), (6, 128)],
            &[(6, 118), (117, 218), (108, 228), (0, 128)],
            &[(0, 262), (56, 274), (56, 286), (0, 286)],
            &[(0, 70), (34, 70), (34, 196), (0, 196)],
        ],
        Frame::Vehicle(_) if design.motion() == Motion::Wheeled => &[
            &[(90, 30), (114, 30), (118, 36), (118, 82), (114, 88), (90, 88)],
            &[(90, 116), (114, 116), (118, 122), (118, 168), (114, 174), (90, 174)],
            &[(90, 202), (114, 202), (118, 208), (118, 254), (114, 260), (90, 260)],
            &[(0, 60), (60, 60), (60, 236), (0, 236)],
        ],
        Frame::Vehicle(_) if design.motion() == Motion::Tracked => &[
            &[(84, 14), (112, 14), (118, 24), (118, 272), (112, 282), (84, 282)],
            &[(0, 60), (60, 60), (60, 236), (0, 236)],
        ],
        Frame::Vehicle(_) => &[&[(0, 0), (78, 0), (114, 44), (114, 256), (90, 290), (0, 290)]],
        Frame::Fighter(_) => &[
            &[(8, 270), (28, 270), (25, 289), (11, 289)],
            &[(30, 226), (66, 262), (66, 278), (30, 266)],
            &[(0, 0), (12, 22), (0, 22)],
        ],
        Frame::ProtoMek(_) => &[
            &[(6, 146), (30, 146), (32, 160), (40, 169), (6, 169)],
            &[(30, 46), (46, 46), (46, 60), (30, 60)],
        ],
        Frame::BattleArmor(_) => &[
            &[(0, 2), (6, 2), (9, 6), (9, 16), (0, 16)],
            &[(21, 19), (30, 22), (33, 54), (26, 56), (21, 40)],
            &[(3, 62), (16, 62), (17, 75), (21, 80), (4, 80)],
        ],
        Frame::Infantry(_) | Frame::NonCombatant { .. } | Frame::Placeholder => &[],
    };
    let origins = match design.blueprint().frame {
        Frame::BattleArmor(squad) => (0..squad.troopers.into()).map(|suit| origin_of_suit(design, suit)).collect(),
        _ => vec![[WIDTH / 2.0, 0.0]],
    };
    let mut trim = Vec::new();
    for origin in origins {
        for corners in shapes {
            trim.push(placed(corners, false, origin));
            trim.push(placed(corners, true, origin));
        }
    }
    trim
}

fn placed(corners: Corners, is_mirrored: bool, [middle, top]: Point) -> Vec<Point> {
    let sign = if is_mirrored { -1.0 } else { 1.0 };
    let place = |&(x, y): &(i16, i16)| [middle + sign * f32::from(x), top + f32::from(y)];
    corners.iter().map(place).collect()
}

/// Each row of suits is centred.
fn origin_of_suit(design: &Design, suit: usize) -> Point {
    let suits = design.locations().count();
    let per_row = suits.div_ceil(suits.div_ceil(SUITS_IN_A_ROW).max(1)).max(1);
    let row = suit / per_row;
    let in_this_row = (suits - row * per_row).min(per_row);
    let from_middle = (suit % per_row) as f32 - (in_this_row as f32 - 1.0) / 2.0;
    let [width, height] = ROOM_FOR_A_SUIT;
    [WIDTH / 2.0 + from_middle * width, row as f32 * height]
}

/// A left location has the shape of the right one, here and below.
#[rustfmt::skip]
fn of_mek(location: Location, is_rear: bool, is_quad: bool) -> Corners {
    match location {
        CenterTorso if is_rear => &[(-23, 196), (23, 196), (23, 262), (-23, 262)],
        _ if is_rear && is_quad => &[(79, 1), (119, 1), (119, 62), (79, 62)],
        _ if is_rear => &[(80, 204), (119, 204), (119, 270), (80, 270)],
        Head => &[(-16, 1), (16, 1), (23, 7), (23, 39), (19, 44), (-19, 44), (-23, 39), (-23, 7)],
        CenterTorso => &[(-27, 47), (27, 47), (27, 128), (21, 160), (-21, 160), (-27, 128)],
        LeftTorso | RightTorso => &[(30, 28), (68, 28), (75, 36), (75, 104), (66, 140), (30, 140)],
        LeftArm | RightArm if is_quad => &[(78, 72), (110, 72), (119, 84), (119, 200), (114, 274), (82, 274), (78, 200)],
        LeftArm | RightArm => &[(78, 34), (110, 34), (119, 46), (119, 152), (113, 168), (85, 168), (78, 152)],
        _ if is_quad => &[(30, 144), (68, 144), (73, 190), (67, 262), (29, 262), (27, 190)],
        _ => &[(30, 144), (70, 144), (76, 196), (72, 274), (30, 274), (27, 196)],
    }
}

#[rustfmt::skip]
fn of_vehicle(design: &Design, location: Location) -> Corners {
    match location {
        Front => &[(-72, 6), (72, 6), (100, 34), (100, 76), (-100, 76), (-100, 34)],
        Left | Right => &[(52, 79), (100, 79), (100, 223), (52, 223)],
        Rear => &[(-100, 226), (100, 226), (100, 266), (82, 284), (-82, 284), (-100, 266)],
        FrontTurret => &[(-36, 80), (36, 80), (48, 92), (48, 140), (40, 148), (-40, 148), (-48, 140), (-48, 92)],
        Turret if design.has(FrontTurret) => {
            &[(-36, 152), (36, 152), (48, 164), (48, 214), (40, 222), (-40, 222), (-48, 214), (-48, 164)]
        }
        Turret => &[(-30, 86), (30, 86), (47, 108), (47, 196), (34, 214), (-34, 214), (-47, 196), (-47, 108)],
        _ => &[(-20, 216), (20, 216), (20, 224), (-20, 224)],
    }
}

#[rustfmt::skip]
fn of_vtol(design: &Design, location: Location) -> Corners {
    match location {
        Front => &[(-24, 1), (24, 1), (48, 26), (58, 68), (-58, 68), (-48, 26)],
        Left | Right => &[(32, 71), (62, 71), (74, 92), (74, 168), (56, 196), (32, 196)],
        Rear => &[(-40, 199), (40, 199), (18, 276), (-18, 276)],
        Rotor if design.has(Turret) => {
            &[(-20, 74), (20, 74), (29, 84), (29, 112), (20, 122), (-20, 122), (-29, 112), (-29, 84)]
        }
        Rotor => &[(-20, 94), (20, 94), (29, 106), (29, 140), (20, 152), (-20, 152), (-29, 140), (-29, 106)],
        Turret => &[(-24, 126), (24, 126), (29, 132), (29, 190), (24, 196), (-24, 196), (-29, 190), (-29, 132)],
        FrontTurret => &[(66, 1), (119, 1), (119, 62), (66, 62)],
        _ => &[(66, 232), (119, 232), (119, 289), (66, 289)],
    }
}

#[rustfmt::skip]
fn of_fighter(location: Location) -> Corners {
    match location {
        Nose => &[(-20, 18), (20, 18), (38, 56), (42, 122), (-42, 122), (-38, 56)],
        LeftWing | RightWing => &[(32, 125), (76, 125), (119, 178), (119, 226), (32, 206)],
        Aft => &[(-29, 190), (29, 190), (36, 224), (33, 272), (-33, 272), (-36, 224)],
        _ => &[(-29, 125), (29, 125), (29, 187), (-29, 187)],
    }
}

#[rustfmt::skip]
fn of_protomek(location: Location) -> Corners {
    match location {
        Head => &[(-20, 1), (20, 1), (26, 7), (26, 36), (-26, 36), (-26, 7)],
        Torso => &[(-38, 39), (38, 39), (38, 78), (30, 98), (-30, 98), (-38, 78)],
        LeftArm | RightArm => &[(42, 42), (72, 42), (80, 52), (80, 100), (72, 110), (48, 110), (42, 100)],
        MainGun => &[(32, 1), (96, 1), (96, 30), (88, 38), (32, 36)],
        _ => &[(-30, 101), (30, 101), (37, 120), (34, 150), (-34, 150), (-37, 120)],
    }
}
