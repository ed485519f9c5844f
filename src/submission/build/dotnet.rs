//! C# and Visual Basic, built by calling the SDK's compilers directly. MSBuild would want the network and a home folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::bench::{Bench, BuiltPrograms};
use super::names::MOST_ENTRIES;
use super::unbuilt::{Unbuilt, failure};
use crate::process::{OrMachine, ProcessError};
use crate::submission::toolchain::newest;
use crate::submission::{Confines, Invocation, Language, SourceFile};

/// What a new console project imports unasked.
const NAMESPACES: [&str; 6] =
    ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Threading", "System.Threading.Tasks"];

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?im)^[\w \t]*?\b(namespace|class|module)[ \t]+([\w.]+)|\b(?:static\s+[\w<> ]+|sub|function)\s+(main)\s*\(",
    )
    .expect("a valid pattern")
});
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"CS0234|CS0246.*(Windows|Form|Xunit|NUnit)|'My'|My\.|Windows\.Forms").expect("a valid pattern")
});

pub(super) fn with_settings(invocation: Invocation, confines: &Confines) -> Invocation {
    let settings = [
        // Without this, a limit on file size aborts the runtime.
        ("DOTNET_EnableWriteXorExecute", "0"),
        ("DOTNET_EnableDiagnostics", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
        ("DOTNET_TieredPGO", "0"),
        ("DOTNET_gcServer", "0"),
    ];
    let limited = invocation.with_env("DOTNET_GCHeapHardLimit", format!("{:x}", confines.heap_megabytes() << 20));
    settings.into_iter().fold(limited, |invocation, (name, value)| invocation.with_env(name, value))
}

pub(super) fn entries(bench: &Bench, sources: &[&SourceFile], language: Language) -> BuiltPrograms {
    let home = &bench.tool.home;
    let references = newest(&home.join("packs/Microsoft.NETCore.App.Ref"))
        .and_then(|pack| std::fs::read_dir(pack.join("ref")).ok()?.flatten().next());
    let (Some(sdk), Some(references), Some(runtime)) =
        (newest(&home.join("sdk")), references, newest(&home.join("shared/Microsoft.NETCore.App")))
    else {
        return Ok(vec![(
            language.to_string(),
            Err(Unbuilt::NoTool(format!("the .NET SDK in {} is incomplete", home.display()))),
        )]);
    };
    let compiler =
        sdk.join(if language == Language::CSharp { "Roslyn/bincore/csc.dll" } else { "Roslyn/bincore/vbc.dll" });
    let options = bench.folder.write(
        &format!(".tictac/{language:?}.rsp"),
        options(language, version_of_csharp(&sdk, sources), &references.path())?,
    )?;
    super::pauses::skip_in_dotnet(bench, sources)?;
    let usings: String = NAMESPACES.iter().map(|name| format!("global using {name};\n")).collect();
    bench.folder.write(".tictac/Usings.cs", usings)?;
    let version = runtime.file_name().unwrap_or_default().to_string_lossy();
    let configuration =
        serde_json::json!({"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": version}}});

    let mut programs = Vec::new();
    for (folder, files) in projects(bench.folder.path(), sources) {
        let mains: Vec<(String, &SourceFile)> =
            files.iter().flat_map(|&source| main_types(source).into_iter().map(move |name| (name, source))).collect();
        let starts: Vec<Option<&(String, &SourceFile)>> =
            if mains.len() > 1 { mains.iter().map(Some).collect() } else { vec![None] };
        for start in starts.into_iter().take(MOST_ENTRIES.saturating_sub(programs.len())) {
            let name = start.or(mains.first()).map_or_else(|| files[0].path.clone(), |(_, source)| source.path.clone());
            let name = if folder.is_empty() || name.starts_with(folder) { name } else { format!("{folder}/{name}") };
            let output = format!(".tictac/{language:?}{}", programs.len());
            bench.folder.write(&format!("{output}.runtimeconfig.json"), configuration.to_string())?;
            // Two copies of one program declare the same classes, so each is also tried with only the files that start nothing.
            let apart: Vec<&SourceFile> = files
                .iter()
                .copied()
                .filter(|file| {
                    start.is_none_or(|(_, own)| own.path == file.path)
                        || mains.iter().all(|(_, other)| other.path != file.path)
                })
                .collect();
            let compile = |files: &[&SourceFile], usings: bool| {
                let step =
                    with_settings(bench.tool.invocation(), &bench.confines.for_building()).with_args([&compiler]);
                let step = step.with_args([
                    "-noconfig".to_owned(),
                    format!("@{}", options.display()),
                    format!("-out:{output}.dll"),
                ]);
                let step = step
                    .with_args(start.map(|(name, _)| format!("-main:{name}")))
                    .with_args(usings.then_some(".tictac/Usings.cs"));
                Ok::<_, ProcessError>(failure(
                    &bench.run(&step.with_args(files.iter().map(|file| format!("./{}", file.path))))?,
                    &name,
                ))
            };
            let mut failed = compile(&files, language == Language::CSharp)?;
            if failed.is_some() && apart.len() < files.len() {
                failed = compile(&apart, language == Language::CSharp)?.and(failed);
            }
            if failed.is_some() && language == Language::CSharp {
                failed = compile(&apart, false)?.and(failed);
            }
            let program = match failed {
                None => Ok(with_settings(bench.tool.invocation(), bench.confines)
                    .with_args([bench.folder.path().join(format!("{output}.dll"))])),
                Some(unbuilt) => Err(unbuilt.excused(&FOREIGN, &name, "a library")),
            };
            programs.push((name, program));
        }
    }
    Ok(programs)
}

/// C# 14 makes a keyword of `field`, which silently changes what an older program means by it.
fn version_of_csharp(sdk: &Path, sources: &[&SourceFile]) -> &'static str {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\w\]>] +field *[;=]").expect("a valid pattern"));
    let major = sdk.file_name().and_then(|name| name.to_str()?.split('.').next()?.parse::<u32>().ok());
    let declares_field = sources.iter().any(|source| FIELD.is_match(&source.code));
    if major >= Some(10) && declares_field { "-langversion:13" } else { "-langversion:latest" }
}

fn options(language: Language, version: &str, references: &Path) -> Result<String, ProcessError> {
    let libraries =
        std::fs::read_dir(references).or_machine("list .NET's libraries")?.flatten().map(|entry| entry.path());
    let mut lines: Vec<String> = libraries
        .filter(|path| path.extension().is_some_and(|found| found == "dll"))
        .map(|path| format!("-r:\"{}\"", path.display()))
        .collect();
    lines.extend(["-nologo", "-nostdlib", "-target:exe"].map(str::to_owned));
    match language {
        Language::CSharp => lines.extend(["-warn:0", "-unsafe", version].map(str::to_owned)),
        _ => lines.extend([
            "-nowarn -optioninfer+ -nosdkpath -define:_MYTYPE=\\\"Empty\\\"".to_owned(),
            format!("-vbruntime:\"{}\"", references.join("Microsoft.VisualBasic.dll").display()),
            format!("-imports:Microsoft.VisualBasic,System.Collections,System.Diagnostics,{}", NAMESPACES.join(",")),
        ]),
    }
    Ok(lines.join("\n"))
}

/// The sources of each project that starts a program, with those of the projects that are libraries.
fn projects<'a>(top: &Path, sources: &[&'a SourceFile]) -> Vec<(&'a str, Vec<&'a SourceFile>)> {
    let has_project = |folder: &str| {
        let names = std::fs::read_dir(top.join(folder)).into_iter().flatten().flatten();
        names.map(|entry| entry.file_name()).any(|name| name.to_string_lossy().ends_with("proj"))
    };
    let mut groups: BTreeMap<&str, Vec<&SourceFile>> = BTreeMap::new();
    let generated =
        |source: &SourceFile| source.name().starts_with("AssemblyInfo") || source.is_below(&["My Project", "bin"]);
    let is_test = |source: &SourceFile| {
        ["using Xunit", "using NUnit", "TestTools.UnitTesting"].iter().any(|sign| source.code.contains(sign))
    };
    for &source in sources.iter().filter(|source| !generated(source) && !is_test(source)) {
        let mut folders =
            std::iter::successors(Some(source.folder()), |folder| folder.rsplit_once('/').map(|(above, _)| above));
        groups.entry(folders.find(|folder| has_project(folder)).unwrap_or("")).or_default().push(source);
    }
    let starts =
        |files: &[&SourceFile]| files.iter().any(|source| !main_types(source).is_empty() || source.stem() == "Program");
    let (mut programs, libraries): (Vec<_>, Vec<_>) = groups.into_iter().partition(|(_, files)| starts(files));
    if programs.is_empty() && !libraries.is_empty() {
        programs.push(("", Vec::new()));
    }
    programs.iter_mut().for_each(|(_, files)| files.extend(libraries.iter().flat_map(|(_, shared)| shared)));
    programs
}

/// The full name of each type that seems to have a `Main`.
fn main_types(source: &SourceFile) -> Vec<String> {
    let (mut namespace, mut class, mut names) = (String::new(), "", Vec::new());
    for found in DECLARATION.captures_iter(&source.code) {
        match (found.get(1), found.get(2)) {
            (Some(kind), Some(name)) if kind.as_str().eq_ignore_ascii_case("namespace") => {
                namespace = format!("{}.", name.as_str())
            }
            (_, Some(name)) => class = name.as_str(),
            _ => names.push(format!("{namespace}{class}")),
        }
    }
    names
}
