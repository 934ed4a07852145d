//! `airtime complete`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::formats::park_file;
use crate::park::Site;
use crate::shaping::complete;

#[derive(clap::Args)]
pub struct Complete {
    /// The park file
    park: PathBuf,
    /// The park file to write; nothing is written if the circuit cannot be closed
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Which coaster [default: the first unfinished one]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
}

impl Complete {
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let (mut park, source) = (park_file::read(&self.park)?, self.park.display());
        let unfinished = park
            .coasters
            .iter()
            .position(|coaster| !coaster.track.is_closed() && !coaster.train_config().shuttle);
        let index = match (&self.coaster, unfinished) {
            (None, Some(index)) => index,
            (name, _) => park.find(name.as_deref()).with_context(|| source.to_string())?,
        };
        let geometries = park.geometries();
        let (geometry, coaster) = (&geometries[index], &mut park.coasters[index]);
        let closed = complete(geometry, &Site::around(&geometries, index, &park.land))
            .with_context(|| format!("{source}: cannot complete {:?}", coaster.name))?
            .layout;
        coaster.track = closed.track().clone();

        let summary = format!(
            "Closed {:?} with {:.0} m of track",
            coaster.name,
            closed.length() - geometry.layout.length()
        );
        park_file::write(&park, &self.output)?;
        Ok(writeln!(out, "{summary}, and wrote {}", self.output.display())?)
    }
}
