//! Moves the head and the two Valve Index controllers of Monado's remote headset.

use std::io::{Read, Write};
use std::net::TcpStream;

use glam::{DQuat, DVec3, Vec2};

const ADDRESS: &str = "127.0.0.1:4242";
const MAGIC: &[u8] = b"mndrmt3\0";
const PACKET_BYTES: usize = 376;
/// The field of view and the pose of one eye.
const VIEW_BYTES: usize = 48;

/// A controller, in the room.
#[derive(Default)]
pub struct Hand {
    pub position: DVec3,
    pub rotation: DQuat,
    pub trigger: bool,
    pub squeeze: bool,
    pub stick: Vec2,
    pub a: bool,
    pub b: bool,
    pub switched_off: bool,
    /// From the little finger to the thumb, each from 0 to 1. It turns hand tracking on.
    pub curls: Option<[f32; 5]>,
}

/// Change the fields, then [`Remote::send`]. The runtime holds the last state sent.
pub struct Remote {
    link: TcpStream,
    pub head_position: DVec3,
    pub head_rotation: DQuat,
    pub left_hand: Hand,
    pub right_hand: Hand,
}

impl Remote {
    /// Starts as someone who stands with both hands out in front.
    pub fn connect() -> Self {
        let mut link = TcpStream::connect(ADDRESS).expect("Monado's remote driver is listening");
        link.set_nodelay(true).unwrap();
        // The runtime greets with its reset state and its latest state.
        link.read_exact(&mut [0; 2 * PACKET_BYTES]).unwrap();
        Self {
            link,
            head_position: DVec3::new(0.0, 1.6, 0.0),
            head_rotation: DQuat::IDENTITY,
            left_hand: Hand { position: DVec3::new(-0.2, 1.3, -0.4), ..Hand::default() },
            right_hand: Hand { position: DVec3::new(0.2, 1.3, -0.4), ..Hand::default() },
        }
    }

    pub fn send(&mut self) {
        let mut packet = Packet { bytes: MAGIC.to_vec() };
        packet.head(self.head_position, self.head_rotation);
        packet.hand(&self.left_hand);
        packet.hand(&self.right_hand);
        assert_eq!(packet.bytes.len(), PACKET_BYTES);
        self.link.write_all(&packet.bytes).unwrap();
    }
}

/// Monado's `r_remote_data`, written field by field.
struct Packet {
    bytes: Vec<u8>,
}

impl Packet {
    fn head(&mut self, position: DVec3, rotation: DQuat) {
        self.zeros(2 * VIEW_BYTES);
        self.pose(position, rotation);
        self.flag(false); // whether those two views are valid
        self.zeros(3); // padding
    }

    fn hand(&mut self, hand: &Hand) {
        self.pose(hand.position, hand.rotation);
        self.floats(&[0.0; 6]); // linear and angular velocity
        self.floats(&hand.curls.unwrap_or_default());
        self.floats(&[f32::from(hand.trigger)]);
        self.floats(&[f32::from(hand.squeeze); 2]); // its value and its force
        self.floats(&hand.stick.to_array());
        self.floats(&[0.0; 3]); // the trackpad's force and place
        self.flag(hand.curls.is_some());
        self.flag(!hand.switched_off);
        self.button(false); // system
        self.button(hand.a);
        self.button(hand.b);
        self.button(hand.trigger);
        self.button(false); // the stick
        self.flag(false); // the trackpad's touch
        self.zeros(3); // padding
    }

    fn pose(&mut self, position: DVec3, rotation: DQuat) {
        self.floats(&rotation.as_quat().to_array());
        self.floats(&position.as_vec3().to_array());
    }

    /// Its click and its touch.
    fn button(&mut self, is_down: bool) {
        self.flag(is_down);
        self.flag(is_down);
    }

    fn floats(&mut self, values: &[f32]) {
        self.bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    }

    fn flag(&mut self, is_set: bool) {
        self.bytes.push(is_set.into());
    }

    fn zeros(&mut self, count: usize) {
        self.bytes.resize(self.bytes.len() + count, 0);
    }
}
