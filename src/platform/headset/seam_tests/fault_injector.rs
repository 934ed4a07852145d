//! Stands between the game and Monado, and makes that behave as other runtimes do.
//!
//! Every `unsafe` block rests on the same facts: the game passes valid pointers, as OpenXR demands,
//! and each real function has the type of the hook that stands in for it.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::mem::transmute_copy;
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock};

use ash::vk;
use openxr as xr;
use openxr::sys::{self, pfn};

use crate::platform::headset::load_openxr;

/// The only sRGB format that is offered.
pub const BGRA_SRGB: i64 = vk::Format::B8G8R8A8_SRGB.as_raw() as i64;
const BGRA_UNORM: i64 = vk::Format::B8G8R8A8_UNORM.as_raw() as i64;
/// How far each eye is turned outward.
pub const CANT_RADIANS: f32 = 0.2;
pub const ASYMMETRIC_FOV: xr::Fovf =
    xr::Fovf { angle_left: -1.0, angle_right: 0.6, angle_up: 0.7, angle_down: -0.9 };

/// An event that the game gets ahead of Monado's own.
pub enum InjectedEvent {
    StateChange(xr::SessionState),
    Recentring(xr::Time),
}

/// One eye, as it crosses the seam in either direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordedView {
    pub pose: xr::Posef,
    pub fov: xr::Fovf,
}

/// The faults that are switched on, and what has been seen of the game's calls.
#[derive(Default)]
pub struct FaultInjector {
    pub forbids_rendering: bool,
    pub invalidates_poses: bool,
    pub refuses_times: bool,
    /// As Quest Link does until the headset is worn, by keeping back Monado's events.
    pub stays_idle: bool,
    pub hangs_when_destroyed: bool,
    pub events: Vec<InjectedEvent>,

    pub sessions_created: usize,

    display_time: Option<xr::Time>,
    pub swapchain_format: i64,
    pub located_views: Option<[RecordedView; 2]>,
    /// The views of the last frame's layer, if it had one.
    pub submitted_views: Option<[RecordedView; 2]>,
}

impl FaultInjector {
    /// The last frame's predicted display time.
    pub fn display_time(&self) -> xr::Time {
        self.display_time.unwrap_or(xr::Time::from_nanos(0))
    }
}

// The hooks are C functions, with nowhere else to keep anything.
static INJECTOR: LazyLock<Mutex<FaultInjector>> = LazyLock::new(Mutex::default);
static LOADER: OnceLock<xr::Entry> = OnceLock::new();
static REAL_FUNCTIONS: Mutex<BTreeMap<CString, pfn::VoidFunction>> = Mutex::new(BTreeMap::new());

/// Let go of it before the game's next OpenXR call, whose hook locks it too.
pub fn injector() -> MutexGuard<'static, FaultInjector> {
    INJECTOR.lock().unwrap()
}

/// The way in to a runtime that offers only BGRA, has no stage space, and has canted eyes.
pub fn hooked_entry() -> xr::Entry {
    LOADER.get_or_init(|| load_openxr().unwrap());
    // SAFETY: the hook does as the loader's own function does.
    unsafe { xr::Entry::from_get_instance_proc_addr(get_instance_proc_addr, &()) }.unwrap()
}

/// Monado's own function, of a name that has been hooked.
fn real<F>(name: &CStr) -> F {
    let function = REAL_FUNCTIONS.lock().unwrap()[name];
    // SAFETY: see the module.
    unsafe { transmute_copy(&function) }
}

fn hook_for(name: &CStr) -> Option<pfn::VoidFunction> {
    let hook: *const () = match name.to_bytes() {
        b"xrEnumerateSwapchainFormats" => enumerate_swapchain_formats as _,
        b"xrCreateSwapchain" => create_swapchain as _,
        b"xrEnumerateReferenceSpaces" => enumerate_reference_spaces as _,
        b"xrCreateReferenceSpace" => create_reference_space as _,
        b"xrCreateSession" => create_session as _,
        b"xrDestroyInstance" => destroy_instance as _,
        b"xrPollEvent" => poll_event as _,
        b"xrWaitFrame" => wait_frame as _,
        b"xrLocateSpace" => locate_space as _,
        b"xrLocateViews" => locate_views as _,
        b"xrEndFrame" => end_frame as _,
        _ => return None,
    };
    // SAFETY: see the module.
    Some(unsafe { transmute_copy(&hook) })
}

unsafe extern "system" fn get_instance_proc_addr(
    instance: sys::Instance,
    name: *const c_char,
    function: *mut Option<pfn::VoidFunction>,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        let result = (LOADER.wait().fp().get_instance_proc_addr)(instance, name, function);
        let name = CStr::from_ptr(name);
        if let Some(hook) = hook_for(name)
            && let Some(real_function) = *function
        {
            REAL_FUNCTIONS.lock().unwrap().insert(name.into(), real_function);
            *function = Some(hook);
        }
        result
    }
}

/// Answers either half of OpenXR's two calls for a list.
unsafe fn enumerate<T: Copy>(
    items: &[T],
    capacity: u32,
    count: *mut u32,
    out: *mut T,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        *count = items.len() as u32;
        for (index, &item) in items.iter().enumerate().take(capacity as usize) {
            out.add(index).write(item);
        }
    }
    sys::Result::SUCCESS
}

unsafe extern "system" fn enumerate_swapchain_formats(
    _: sys::Session,
    capacity: u32,
    count: *mut u32,
    formats: *mut i64,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe { enumerate(&[BGRA_UNORM, BGRA_SRGB], capacity, count, formats) }
}

unsafe extern "system" fn create_swapchain(
    session: sys::Session,
    info: *const sys::SwapchainCreateInfo,
    swapchain: *mut sys::Swapchain,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        injector().swapchain_format = (*info).format;
        real::<pfn::CreateSwapchain>(c"xrCreateSwapchain")(session, info, swapchain)
    }
}

unsafe extern "system" fn enumerate_reference_spaces(
    _: sys::Session,
    capacity: u32,
    count: *mut u32,
    spaces: *mut xr::ReferenceSpaceType,
) -> sys::Result {
    let without_stage = [xr::ReferenceSpaceType::VIEW, xr::ReferenceSpaceType::LOCAL];
    // SAFETY: see the module.
    unsafe { enumerate(&without_stage, capacity, count, spaces) }
}

unsafe extern "system" fn create_reference_space(
    session: sys::Session,
    info: *const sys::ReferenceSpaceCreateInfo,
    space: *mut sys::Space,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        if (*info).reference_space_type == xr::ReferenceSpaceType::STAGE {
            return sys::Result::ERROR_REFERENCE_SPACE_UNSUPPORTED;
        }
        real::<pfn::CreateReferenceSpace>(c"xrCreateReferenceSpace")(session, info, space)
    }
}

/// As on Virtual Desktop, a new session is what ends a refusal to render.
unsafe extern "system" fn create_session(
    instance: sys::Instance,
    info: *const sys::SessionCreateInfo,
    session: *mut sys::Session,
) -> sys::Result {
    injector().forbids_rendering = false;
    injector().sessions_created += 1;
    // SAFETY: see the module.
    unsafe { real::<pfn::CreateSession>(c"xrCreateSession")(instance, info, session) }
}

unsafe extern "system" fn destroy_instance(instance: sys::Instance) -> sys::Result {
    while injector().hangs_when_destroyed {
        std::thread::park();
    }
    // SAFETY: see the module.
    unsafe { real::<pfn::DestroyInstance>(c"xrDestroyInstance")(instance) }
}

unsafe extern "system" fn poll_event(
    instance: sys::Instance,
    buffer: *mut sys::EventDataBuffer,
) -> sys::Result {
    if injector().stays_idle {
        return sys::Result::EVENT_UNAVAILABLE;
    }
    let injected = injector().events.pop();
    // SAFETY: see the module; the buffer has room for any event.
    unsafe {
        match injected {
            Some(InjectedEvent::StateChange(state)) => *buffer.cast() = state_change_event(state),
            Some(InjectedEvent::Recentring(time)) => *buffer.cast() = recentring_event(time),
            None => return real::<pfn::PollEvent>(c"xrPollEvent")(instance, buffer),
        }
    }
    sys::Result::SUCCESS
}

fn state_change_event(state: xr::SessionState) -> sys::EventDataSessionStateChanged {
    sys::EventDataSessionStateChanged {
        ty: sys::EventDataSessionStateChanged::TYPE,
        next: std::ptr::null(),
        session: sys::Handle::NULL,
        state,
        time: injector().display_time(),
    }
}

fn recentring_event(change_time: xr::Time) -> sys::EventDataReferenceSpaceChangePending {
    sys::EventDataReferenceSpaceChangePending {
        ty: sys::EventDataReferenceSpaceChangePending::TYPE,
        next: std::ptr::null(),
        session: sys::Handle::NULL,
        reference_space_type: xr::ReferenceSpaceType::LOCAL,
        change_time,
        pose_valid: sys::FALSE,
        pose_in_previous_space: xr::Posef::IDENTITY,
    }
}

unsafe extern "system" fn wait_frame(
    session: sys::Session,
    info: *const sys::FrameWaitInfo,
    state: *mut sys::FrameState,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        let result = real::<pfn::WaitFrame>(c"xrWaitFrame")(session, info, state);
        injector().display_time = Some((*state).predicted_display_time);
        if injector().forbids_rendering {
            (*state).should_render = sys::FALSE;
        }
        result
    }
}

unsafe extern "system" fn locate_space(
    space: sys::Space,
    base: sys::Space,
    time: xr::Time,
    location: *mut sys::SpaceLocation,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        let result = real::<pfn::LocateSpace>(c"xrLocateSpace")(space, base, time, location);
        if injector().invalidates_poses {
            (*location).location_flags = xr::SpaceLocationFlags::EMPTY;
            (*location).pose = xr::Posef::default();
        }
        if injector().refuses_times { sys::Result::ERROR_TIME_INVALID } else { result }
    }
}

unsafe extern "system" fn locate_views(
    session: sys::Session,
    info: *const sys::ViewLocateInfo,
    state: *mut sys::ViewState,
    capacity: u32,
    count: *mut u32,
    views: *mut sys::View,
) -> sys::Result {
    let real_function = real::<pfn::LocateViews>(c"xrLocateViews");
    // SAFETY: see the module; with room for two, two views have been written.
    unsafe {
        let result = real_function(session, info, state, capacity, count, views);
        if capacity < 2 {
            return result;
        }
        let [left, right] = &mut *views.cast::<[sys::View; 2]>();
        cant(left, CANT_RADIANS);
        cant(right, -CANT_RADIANS);
        if injector().invalidates_poses {
            (*state).view_state_flags = xr::ViewStateFlags::EMPTY;
            left.pose = xr::Posef::default();
            right.pose = xr::Posef::default();
        }
        let located = [left, right].map(|view| RecordedView { pose: view.pose, fov: view.fov });
        injector().located_views = Some(located);
        result
    }
}

fn cant(view: &mut sys::View, radians_to_left: f32) {
    let [x, y, z, w] = glam::Quat::from_rotation_y(radians_to_left).to_array();
    view.pose.orientation = xr::Quaternionf { x, y, z, w };
    view.fov = ASYMMETRIC_FOV;
}

unsafe extern "system" fn end_frame(
    session: sys::Session,
    info: *const sys::FrameEndInfo,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        injector().submitted_views = submitted_views(&*info);
        real::<pfn::EndFrame>(c"xrEndFrame")(session, info)
    }
}

unsafe fn submitted_views(info: &sys::FrameEndInfo) -> Option<[RecordedView; 2]> {
    if info.layer_count == 0 {
        return None;
    }
    // SAFETY: see the module; the game's only layer is a projection, with two views.
    let views = unsafe {
        let layer = (*info.layers).cast::<sys::CompositionLayerProjection>();
        *(*layer).views.cast::<[sys::CompositionLayerProjectionView; 2]>()
    };
    Some(views.map(|view| RecordedView { pose: view.pose, fov: view.fov }))
}
