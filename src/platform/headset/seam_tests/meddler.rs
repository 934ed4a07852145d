//! Stands between the game and Monado, and makes that behave as other runtimes do.
//!
//! Every `unsafe` block rests on the same facts: the game passes valid pointers, as OpenXR demands,
//! and each real function has the type of the one that stands in for it.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::mem::transmute_copy;
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock};

use openxr as xr;
use openxr::sys::{self, pfn};

pub const BGRA: i64 = ash::vk::Format::B8G8R8A8_SRGB.as_raw() as i64;
/// How far each eye is turned outward, in radians.
pub const CANT: f32 = 0.2;
pub const UNEVEN: xr::Fovf =
    xr::Fovf { angle_left: -1.0, angle_right: 0.6, angle_up: 0.7, angle_down: -0.9 };

pub enum News {
    State(xr::SessionState),
    Recentring(xr::Time),
}

/// What to meddle with, and what has been seen.
pub struct Meddling {
    pub no_rendering: bool,
    pub no_poses: bool,
    pub bad_times: bool,
    pub news: Vec<News>,
    pub display_time: xr::Time,
    pub swapchain_format: i64,
    /// The views of the last frame's layer, if it had one.
    pub submitted: Option<[(xr::Posef, xr::Fovf); 2]>,
    pub located: Option<[(xr::Posef, xr::Fovf); 2]>,
}

static MEDDLING: LazyLock<Mutex<Meddling>> = LazyLock::new(|| {
    Mutex::new(Meddling {
        no_rendering: false,
        no_poses: false,
        bad_times: false,
        news: Vec::new(),
        display_time: xr::Time::from_nanos(0),
        swapchain_format: 0,
        submitted: None,
        located: None,
    })
});
static LOADER: OnceLock<xr::Entry> = OnceLock::new();
static REAL: Mutex<BTreeMap<CString, pfn::VoidFunction>> = Mutex::new(BTreeMap::new());

pub fn meddling() -> MutexGuard<'static, Meddling> {
    MEDDLING.lock().unwrap()
}

/// A runtime that offers only BGRA, has no stage space, and has canted eyes.
pub fn entry() -> xr::Entry {
    LOADER.get_or_init(|| super::super::loader().unwrap());
    // SAFETY: `find` does as the loader's own function does.
    unsafe { xr::Entry::from_get_instance_proc_addr(find, &()) }.unwrap()
}

fn real<F>(name: &CStr) -> F {
    // SAFETY: see the module.
    unsafe { transmute_copy(&REAL.lock().unwrap()[name]) }
}

unsafe extern "system" fn find(
    instance: sys::Instance,
    name: *const c_char,
    function: *mut Option<pfn::VoidFunction>,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        let (result, name) = (
            (LOADER.wait().fp().get_instance_proc_addr)(instance, name, function),
            CStr::from_ptr(name),
        );
        let ours: *const () = match name.to_bytes() {
            b"xrEnumerateSwapchainFormats" => formats as _,
            b"xrCreateSwapchain" => create_swapchain as _,
            b"xrEnumerateReferenceSpaces" => spaces as _,
            b"xrCreateReferenceSpace" => create_space as _,
            b"xrPollEvent" => poll as _,
            b"xrWaitFrame" => wait as _,
            b"xrLocateSpace" => locate as _,
            b"xrLocateViews" => locate_views as _,
            b"xrEndFrame" => end as _,
            _ => return result,
        };
        REAL.lock()
            .unwrap()
            .extend((*function).replace(transmute_copy(&ours)).map(|real| (name.into(), real)));
        result
    }
}

/// Answers either half of OpenXR's two calls for a list.
unsafe fn list<T: Copy>(items: &[T], room: u32, count: *mut u32, into: *mut T) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        *count = items.len() as u32;
        items.iter().zip(0..room).for_each(|(item, index)| into.add(index as usize).write(*item));
    }
    sys::Result::SUCCESS
}

unsafe extern "system" fn formats(
    _: sys::Session,
    room: u32,
    count: *mut u32,
    into: *mut i64,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe { list(&[ash::vk::Format::B8G8R8A8_UNORM.as_raw().into(), BGRA], room, count, into) }
}

unsafe extern "system" fn create_swapchain(
    session: sys::Session,
    info: *const sys::SwapchainCreateInfo,
    made: *mut sys::Swapchain,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        meddling().swapchain_format = (*info).format;
        real::<pfn::CreateSwapchain>(c"xrCreateSwapchain")(session, info, made)
    }
}

unsafe extern "system" fn spaces(
    _: sys::Session,
    room: u32,
    count: *mut u32,
    into: *mut xr::ReferenceSpaceType,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        list(&[xr::ReferenceSpaceType::VIEW, xr::ReferenceSpaceType::LOCAL], room, count, into)
    }
}

unsafe extern "system" fn create_space(
    session: sys::Session,
    info: *const sys::ReferenceSpaceCreateInfo,
    made: *mut sys::Space,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        if (*info).reference_space_type == xr::ReferenceSpaceType::STAGE {
            return sys::Result::ERROR_REFERENCE_SPACE_UNSUPPORTED;
        }
        real::<pfn::CreateReferenceSpace>(c"xrCreateReferenceSpace")(session, info, made)
    }
}

unsafe extern "system" fn poll(
    instance: sys::Instance,
    event: *mut sys::EventDataBuffer,
) -> sys::Result {
    let (news, next, session) = (meddling().news.pop(), std::ptr::null(), sys::Handle::NULL);
    // SAFETY: see the module; the buffer has room for any event.
    unsafe {
        match news {
            None => return real::<pfn::PollEvent>(c"xrPollEvent")(instance, event),
            Some(News::State(state)) => {
                let (ty, time) = (sys::EventDataSessionStateChanged::TYPE, meddling().display_time);
                *event.cast() =
                    sys::EventDataSessionStateChanged { ty, next, session, state, time };
            }
            Some(News::Recentring(change_time)) => {
                *event.cast() = sys::EventDataReferenceSpaceChangePending {
                    ty: sys::EventDataReferenceSpaceChangePending::TYPE,
                    reference_space_type: xr::ReferenceSpaceType::LOCAL,
                    pose_valid: sys::FALSE,
                    pose_in_previous_space: xr::Posef::IDENTITY,
                    next,
                    session,
                    change_time,
                };
            }
        }
    }
    sys::Result::SUCCESS
}

unsafe extern "system" fn wait(
    session: sys::Session,
    info: *const sys::FrameWaitInfo,
    state: *mut sys::FrameState,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        let (result, mut meddling) =
            (real::<pfn::WaitFrame>(c"xrWaitFrame")(session, info, state), meddling());
        meddling.display_time = (*state).predicted_display_time;
        if meddling.no_rendering {
            (*state).should_render = sys::FALSE;
        }
        result
    }
}

unsafe extern "system" fn locate(
    space: sys::Space,
    base: sys::Space,
    time: xr::Time,
    location: *mut sys::SpaceLocation,
) -> sys::Result {
    // SAFETY: see the module.
    unsafe {
        let result = real::<pfn::LocateSpace>(c"xrLocateSpace")(space, base, time, location);
        if meddling().no_poses {
            ((*location).location_flags, (*location).pose) = Default::default();
        }
        if meddling().bad_times { sys::Result::ERROR_TIME_INVALID } else { result }
    }
}

unsafe extern "system" fn locate_views(
    session: sys::Session,
    info: *const sys::ViewLocateInfo,
    state: *mut sys::ViewState,
    room: u32,
    count: *mut u32,
    views: *mut sys::View,
) -> sys::Result {
    // SAFETY: see the module; with room for two, two views have been written.
    unsafe {
        let result =
            real::<pfn::LocateViews>(c"xrLocateViews")(session, info, state, room, count, views);
        let Some(views) = views.cast::<[sys::View; 2]>().as_mut().filter(|_| room >= 2) else {
            return result;
        };
        for (view, turn) in views.iter_mut().zip([CANT, -CANT]) {
            let [x, y, z, w] = glam::Quat::from_rotation_y(turn).to_array();
            (view.pose.orientation, view.fov) = (xr::Quaternionf { x, y, z, w }, UNEVEN);
            if meddling().no_poses {
                ((*state).view_state_flags, view.pose) = Default::default();
            }
        }
        meddling().located = Some(views.map(|view| (view.pose, view.fov)));
        result
    }
}

unsafe extern "system" fn end(
    session: sys::Session,
    info: *const sys::FrameEndInfo,
) -> sys::Result {
    // SAFETY: see the module; the game's only layer is a projection, with two views.
    unsafe {
        meddling().submitted = ((*info).layer_count > 0).then(|| {
            let layer = (*(*info).layers).cast::<sys::CompositionLayerProjection>();
            [0, 1].map(|eye| &*(*layer).views.add(eye)).map(|view| (view.pose, view.fov))
        });
        real::<pfn::EndFrame>(c"xrEndFrame")(session, info)
    }
}
