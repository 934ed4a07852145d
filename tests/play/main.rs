//! Plays the real binary as a player would: in a window under Xvfb, and in a headset on Monado.
//! Both run under the validation layers. With `AIRTIME_PICTURES` set to a folder, they leave
//! pictures of each stage there.

mod headset;
mod recording;
mod remote;
mod running;
mod window;
