//! IntelliJ offers annotations that do nothing when a program runs, and quietly adds their library to the project.

const PACKAGE: &str = "org.jetbrains.annotations";
const NAMES: [&str; 3] = ["NotNull", "Nullable", "Contract"];

pub struct Declaration {
    pub path: String,
    pub text: String,
}

/// The files that stand in for that library. There are none unless a source asks for it.
pub fn declarations(files: &[(&str, &str)]) -> Vec<Declaration> {
    let declare = |name| Declaration {
        path: format!("{}/{name}.java", PACKAGE.replace('.', "/")),
        text: format!(
            "package {PACKAGE};
            import static java.lang.annotation.ElementType.*;
            @java.lang.annotation.Target({{METHOD, CONSTRUCTOR, FIELD, PARAMETER, LOCAL_VARIABLE, TYPE_USE}})
            public @interface {name} {{
                String value() default \"\";
                String mutates() default \"\";
                boolean pure() default false;
            }}"
        ),
    };
    if files.iter().any(|(_, text)| text.contains(PACKAGE)) { NAMES.map(declare).into() } else { Vec::new() }
}
