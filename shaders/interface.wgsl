// What the shaders and the renderer must agree on. `build.rs` appends it to every shader, and
// writes its constants out for `src/gpu/wgsl.rs`. Each needs a type of its own for that.

const PARK_HALF_SIDE = 320.0f;
const WATER_LEVEL = -1.0f;
// How deep the sides of the model on the table go.
const MODEL_DEPTH = 13.0f;
// The low preset's ground is plainer past this.
const FAR_GROUND = 220.0f;

// The ranges that the ground maps' channels span.
const SIGNED_RANGE = 2.0f;
const LOWEST_HEIGHT = -8.0f;
const HEIGHT_RANGE = 127.5f;

const TEXTURE_TEXELS = 512.0f;
const LAST_MIP_LEVEL = 9.0f;
const NO_TEXTURE = -1i;

const MAX_MATERIALS = 2048u;
const FINISH_PLAIN = 0i;
const FINISH_FIRST_PAINT = 1i;
const FINISH_SECOND_PAINT = 2i;
const FINISH_TREAD = 3i;
const FINISH_SKIN = 4i;
const FINISH_HAIR = 5i;

// Above an instance's first bone: for a module of track, and for its stance.
const TRACK_FLAG = 1u << 31u;
const GROUNDED_FLAG = 1u << 30u;
const SWAYING_FLAG = 1u << 29u;

// A run's.
const TREAT_AS_SOLID = 0u;
const TREAT_AS_RIDDEN = 1u;
const TREAT_AS_CROWD = 2u;
const TREAT_AS_BURIED = 3u;
const TREAT_AS_HANDLES = 4u;
const NO_TINTS = 0xffffffffu;

// A cull record's flags.
const CASTS_SHADOW = 1u;
const IS_TRACK = 2u;
const IS_RAILS = 4u;
const MODULE_SHIFT = 8u;

const LOD_COUNT = 5u;
// A fade is counted in samples of a pixel, which alpha-to-coverage takes away.
const FADE_SHIFT = 28u;
const FULLY_FADED = 4u;

// The lists of draws. The cascades' come first.
const OPAQUE = 3u;
const FADING = 4u;
const BURIED = 5u;
const HANDLES = 6u;
const LIST_COUNT = 7u;
const KIND_COUNT = 4u;
const WORKGROUP_SIZE = 32u;
