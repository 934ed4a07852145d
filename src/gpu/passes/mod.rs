//! Records a frame's work: the [`CullPass`], the [`ShadowPass`], and then the [`MainPass`].

mod culling;
mod inputs;
mod main_pass;
mod pipelines;
mod shaders;
mod shadow_pass;
mod vertex_layouts;

pub use self::culling::{CullFrame, CullPass};
pub use self::inputs::PassInputs;
pub use self::main_pass::MainPass;
pub use self::shadow_pass::ShadowPass;
