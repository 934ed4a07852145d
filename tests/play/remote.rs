//! Moves the head and the two Valve Index controllers of Monado's remote headset.

use std::io::{Read, Write};
use std::net::TcpStream;

use glam::{DQuat, DVec3, Vec2};

const MAGIC: &[u8] = b"mndrmt3\0";
const PACKET_BYTES: usize = 376;

#[derive(Clone, Copy, Default)]
pub struct Hand {
    pub position: DVec3,
    pub rotation: DQuat,
    pub trigger: bool,
    pub squeeze: bool,
    pub stick: Vec2,
    pub a: bool,
    pub b: bool,
    pub switched_off: bool,
}

/// Change the fields, then [`Remote::send`]. The runtime holds the last state sent.
pub struct Remote {
    link: TcpStream,
    pub head: DVec3,
    pub gaze: DQuat,
    pub hands: [Hand; 2],
}

fn floats(packet: &mut Vec<u8>, values: impl IntoIterator<Item = f64>) {
    packet.extend(values.into_iter().flat_map(|value| (value as f32).to_le_bytes()));
}

fn pose(packet: &mut Vec<u8>, position: DVec3, rotation: DQuat) {
    floats(packet, rotation.to_array().into_iter().chain(position.to_array()));
}

impl Remote {
    pub fn connect() -> Self {
        let mut link =
            TcpStream::connect("127.0.0.1:4242").expect("Monado's remote driver is listening");
        link.set_nodelay(true).unwrap();
        // The runtime greets with its reset state and its latest state.
        link.read_exact(&mut [0; 2 * PACKET_BYTES]).unwrap();
        let hands =
            [-0.2, 0.2].map(|x| Hand { position: DVec3::new(x, 1.3, -0.4), ..Hand::default() });
        Self { link, head: DVec3::Y * 1.6, gaze: DQuat::IDENTITY, hands }
    }

    pub fn send(&mut self) {
        let mut packet = MAGIC.to_vec();
        packet.extend([0; 2 * 48]); // a view for each eye, unused
        pose(&mut packet, self.head, self.gaze);
        packet.extend([0; 4]);
        for hand in &self.hands {
            pose(&mut packet, hand.position, hand.rotation);
            floats(&mut packet, [0.0; 11]); // velocities and the fingers' curl
            floats(&mut packet, [hand.trigger, hand.squeeze, hand.squeeze].map(f64::from));
            floats(&mut packet, hand.stick.as_dvec2().to_array().into_iter().chain([0.0; 3]));
            // Switched on; then a click and a touch each for system, A, B, trigger and stick.
            packet.extend([0, u8::from(!hand.switched_off), 0, 0]);
            packet.extend(
                [hand.a, hand.b, hand.trigger, false]
                    .into_iter()
                    .flat_map(|down| [u8::from(down); 2]),
            );
            packet.extend([0; 4]);
        }
        assert_eq!(packet.len(), PACKET_BYTES);
        self.link.write_all(&packet).unwrap();
    }
}
