//! Finds the .NET SDK.

use std::path::Path;

use super::search::{environment_of, executable, newest, on_path, resolved};
use super::tool::Tool;

pub fn find() -> Option<Tool> {
    let in_root = std::env::var_os("DOTNET_ROOT").map(|root| Path::new(&root).join(executable("dotnet")));
    let usual = on_path("dotnet").next().and_then(resolved);
    let beside_wrapper = usual.as_ref().and_then(|found| Some(found.parent()?.parent()?.join("lib/dotnet/dotnet")));
    let in_user_folder = std::env::home_dir().map(|home| home.join(".dotnet/dotnet"));
    let mut candidates = [in_root, usual, beside_wrapper, in_user_folder].into_iter().flatten().filter_map(resolved);
    let program = candidates.find(|program| newest(&program.with_file_name("sdk")).is_some())?;
    Some(Tool { home: program.parent()?.to_owned(), also: environment_of(&program), program, ..Tool::default() })
}
