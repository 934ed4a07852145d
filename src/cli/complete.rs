//! `airtime complete`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::park::{Coaster, Park, Site};
use crate::shaping::complete;

#[derive(clap::Args)]
pub struct CompleteArgs {
    /// The park file
    park: PathBuf,
    /// The park file to write; nothing is written if the circuit cannot be closed
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Which coaster [default: the first unfinished one]
    #[arg(long, value_name = "NAME")]
    coaster: Option<String>,
}

impl CompleteArgs {
    /// Closes the circuit, writes the park, and prints how much track that took.
    pub fn run(&self, out: &mut dyn Write) -> Result<()> {
        let source = self.park.display();
        let mut park = park_file::read(&self.park, Catalog::builtin())?;
        let index = self.choose_coaster(&park).with_context(|| source.to_string())?;
        let name = park.coasters[index].name.clone();

        let geometries = park.geometries();
        let unfinished = &geometries[index];
        let site = Site::around(&geometries, index, &park.land);
        let completed = complete(unfinished, &site)
            .with_context(|| format!("{source}: cannot complete {name:?}"))?;
        park.coasters[index].track = completed.layout.track().clone();
        park_file::write(&park, &self.output)?;

        let added_metres = completed.layout.length() - unfinished.layout.length();
        let output = self.output.display();
        writeln!(out, "Closed {name:?} with {added_metres:.0} m of track, and wrote {output}")?;
        Ok(())
    }

    fn choose_coaster(&self, park: &Park) -> Result<usize> {
        if self.coaster.is_none()
            && let Some(index) = park.coasters.iter().position(is_unfinished)
        {
            return Ok(index);
        }
        park.find(self.coaster.as_deref())
    }
}

/// A shuttle's track is meant to be open.
fn is_unfinished(coaster: &Coaster) -> bool {
    !coaster.track.is_closed() && !coaster.train_config().shuttle
}
