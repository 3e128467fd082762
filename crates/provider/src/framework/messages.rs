//! The interfaces that a provider implements, and their requests and responses.

use planlens_go::{Member, Value};

use super::declare::{Table, from_table};
use super::{import_path, type_in};

/// What `resource`, `datasource` and `provider` have in common.
const SHARED: &Table = &[
    ("SchemaRequest", "struct"),
    ("MetadataRequest", "struct ProviderTypeName string"),
    ("MetadataResponse", "struct TypeName string, Version string, ResourceBehavior ResourceBehavior"),
    ("ResourceBehavior", "struct ProviderDeferred ProviderDeferredBehavior, MutableIdentity bool"),
    ("ProviderDeferredBehavior", "struct EnablePlanModification bool"),
    ("ConfigureRequest", "struct ProviderData any"),
    ("ValidateConfigRequest", "struct Config tfsdk.Config, ClientCapabilities ValidateConfigClientCapabilities"),
    ("ConfigureResponse ValidateConfigResponse", "struct Diagnostics diag.Diagnostics"),
    ("ValidateConfigClientCapabilities", "struct WriteOnlyAttributesAllowed bool"),
    (
        "ReadClientCapabilities ModifyPlanClientCapabilities ConfigureProviderClientCapabilities",
        "struct DeferralAllowed bool",
    ),
    (
        "CreateRequest ReadRequest UpdateRequest DeleteRequest ModifyPlanRequest",
        "struct Config tfsdk.Config, State tfsdk.State, Plan tfsdk.Plan, Identity *tfsdk.ResourceIdentity,
        ProviderMeta tfsdk.Config, Private *privatestate.ProviderData, ClientCapabilities ReadClientCapabilities",
    ),
    (
        "CreateResponse ReadResponse UpdateResponse DeleteResponse ImportStateResponse",
        "struct State tfsdk.State, Identity *tfsdk.ResourceIdentity, Private *privatestate.ProviderData,
        Diagnostics diag.Diagnostics, Deferred *Deferred",
    ),
    ("Deferred", "struct Reason DeferredReason"),
    ("DeferredReason", "int32"),
];

const RESOURCE: &Table = &[
    ("Resource", "interface Metadata Schema"),
    ("ResourceWithConfigure", "interface Metadata Schema Configure"),
    ("ResourceWithConfigValidators", "interface Metadata Schema ConfigValidators"),
    ("ResourceWithIdentity", "interface Metadata Schema IdentitySchema"),
    ("ResourceWithImportState", "interface Metadata Schema ImportState"),
    ("ResourceWithModifyPlan", "interface Metadata Schema ModifyPlan"),
    ("ResourceWithMoveState", "interface Metadata Schema MoveState"),
    ("ResourceWithUpgradeIdentity", "interface Metadata Schema UpgradeIdentity"),
    ("ResourceWithUpgradeState", "interface Metadata Schema UpgradeState"),
    ("ResourceWithValidateConfig", "interface Metadata Schema ValidateConfig"),
    ("ConfigValidator", "interface ValidateResource"),
    (
        "ModifyPlanResponse",
        "struct Plan tfsdk.Plan, Identity *tfsdk.ResourceIdentity, RequiresReplace path.Paths,
        Private *privatestate.ProviderData, Diagnostics diag.Diagnostics, Deferred *Deferred",
    ),
    ("StateUpgrader", "struct PriorSchema *schema.Schema, StateUpgrader func"),
    ("UpgradeStateRequest", "struct RawState *tfprotov6.RawState, State *tfsdk.State"),
    (
        "UpgradeStateResponse",
        "struct Diagnostics diag.Diagnostics, DynamicValue *tfprotov6.DynamicValue, State tfsdk.State",
    ),
];

const DATA_SOURCE: &Table = &[
    ("DataSource", "interface Metadata Schema"),
    ("DataSourceWithConfigure", "interface Metadata Schema Configure"),
    ("DataSourceWithConfigValidators", "interface Metadata Schema ConfigValidators"),
    ("DataSourceWithValidateConfig", "interface Metadata Schema ValidateConfig"),
    ("ConfigValidator", "interface ValidateDataSource"),
];

const PROVIDER: &Table = &[
    ("Provider", "interface Metadata Schema Resources"),
    ("ProviderWithFunctions", "interface Metadata Schema Resources Functions"),
    ("ConfigValidator", "interface ValidateProvider"),
    (
        "ConfigureRequest",
        "struct TerraformVersion string, Config tfsdk.Config, ClientCapabilities ConfigureProviderClientCapabilities",
    ),
    (
        "ConfigureResponse",
        "struct DataSourceData any, Diagnostics diag.Diagnostics, ResourceData any, EphemeralResourceData any,
        ActionData any, ListResourceData any, StateStoreData any, Deferred *Deferred",
    ),
];

const PLAN_MODIFIER: &Table = &[
    ("$", "interface PlanModify$"),
    ("Describer", "interface Description MarkdownDescription"),
    (
        "$Request",
        "struct Path path.Path, PathExpression path.Expression, Config tfsdk.Config, ConfigValue types.$,
        Plan tfsdk.Plan, PlanValue types.$, State tfsdk.State, StateValue types.$, Private *privatestate.ProviderData",
    ),
    (
        "$Response",
        "struct PlanValue types.$, RequiresReplace bool, Private *privatestate.ProviderData,
        Diagnostics diag.Diagnostics",
    ),
];

const DEFAULTS: &Table = &[
    ("$", "interface Default$"),
    ("Describer", "interface Description MarkdownDescription"),
    ("$Request", "struct Path path.Path"),
    ("$Response", "struct Diagnostics diag.Diagnostics, PlanValue types.$"),
];

const VALIDATOR: &Table = &[
    ("$", "interface Validate$"),
    ("Describer", "interface Description MarkdownDescription"),
    (
        "$Request",
        "struct Path path.Path, PathExpression path.Expression, Config tfsdk.Config, ConfigValue types.$,
        ClientCapabilities ValidateSchemaClientCapabilities",
    ),
    ("$Response", "struct Diagnostics diag.Diagnostics"),
    ("ValidateSchemaClientCapabilities", "struct WriteOnlyAttributesAllowed bool"),
];

const XATTR: &Table = &[
    ("TypeWithValidate", "interface TerraformType Validate"),
    ("ValidateableAttribute", "interface ValidateAttribute"),
    ("ValidateAttributeRequest", "struct Path path.Path"),
    ("ValidateAttributeResponse", "struct Diagnostics diag.Diagnostics"),
];

pub fn resource(name: &str) -> Option<Member> {
    with_schema("resource", name, RESOURCE)
}

pub fn datasource(name: &str) -> Option<Member> {
    with_schema("datasource", name, DATA_SOURCE)
}

pub fn provider(name: &str) -> Option<Member> {
    with_schema("provider", name, PROVIDER)
}

pub fn planmodifier(name: &str) -> Option<Member> {
    from_table(&import_path("resource/schema/planmodifier"), name, PLAN_MODIFIER)
}

pub fn defaults(name: &str) -> Option<Member> {
    from_table(&import_path("resource/schema/defaults"), name, DEFAULTS)
}

pub fn validator(name: &str) -> Option<Member> {
    from_table(&import_path("schema/validator"), name, VALIDATOR)
}

pub fn xattr(name: &str) -> Option<Member> {
    from_table(&import_path("attr/xattr"), name, XATTR)
}

fn with_schema(package: &'static str, name: &str, own: &Table) -> Option<Member> {
    use planlens_go::{Definition, Field, Type};

    let path = import_path(package);
    let reasons = ["Unknown", "ResourceConfigUnknown", "ProviderConfigUnknown", "AbsentPrereq"];
    if let Some(code) = reasons.iter().position(|reason| Some(*reason) == name.strip_prefix("DeferredReason")) {
        return Some(Value::integer(type_in(package, "DeferredReason"), code as i128).into());
    }
    if name == "SchemaResponse" {
        let schema = move || Field::new("Schema", type_in(&format!("{package}/schema"), "Schema"));
        let fields = move || [schema(), Field::new("Diagnostics", super::diag::list_type())];
        return Some(Type::host(&path, name, move || Definition::new(Type::structure(fields()))).into());
    }
    from_table(&path, name, own).or_else(|| from_table(&path, name, SHARED))
}
