// A resource whose nested modifier is never called, in the fragments that a bug report would hold.

/** @param {string} [onStatus] The modifiers of `status`. */
export const schema = (onStatus = "") => `resp.Schema = schema.Schema{
    Attributes: map[string]schema.Attribute{
        "id": schema.StringAttribute{Required: true},
        "name": schema.StringAttribute{Required: true},
        "status": schema.SingleNestedAttribute{
            Computed: true,
            PlanModifiers: []planmodifier.Object{${onStatus}},
            Attributes: map[string]schema.Attribute{
                "version": schema.StringAttribute{
                    Computed: true,
                    PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
                },
                "cluster_status": schema.StringAttribute{Computed: true},
            },
        },
    },
}
`;

/** @param {string} [first] A statement for the modifier to begin with. */
export const withModifier = (first = "") => `${schema("keepVersion{}")}
type keepVersion struct{}

func (m keepVersion) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
    ${first}
    if req.StateValue.IsNull() || !req.PlanValue.IsUnknown() {
        return
    }
    children := req.StateValue.Attributes()
    children["cluster_status"] = types.StringUnknown()
    resp.PlanValue = types.ObjectValueMust(req.StateValue.AttributeTypes(ctx), children)
}
`;

export const endless = withModifier("m.PlanModifyObject(ctx, req, resp)");

/** @param {string} name */
export const config = (name) => `resource "demo_cluster" "main" {\n  id   = "c-1"\n  name = "${name}"\n}\n`;

export const state = JSON.stringify({ id: "c-1", name: "old", status: { version: "7.5", cluster_status: "READY" } });

export const cluster = { "provider.go": schema(), "main.tf": config("new"), "terraform.tfstate": state };
