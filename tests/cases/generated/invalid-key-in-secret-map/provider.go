package provider

import (
	"context"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type thingResource struct{}

func (r *thingResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (r *thingResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"status": schema.SingleNestedAttribute{
				Required: true,
				Attributes: map[string]schema.Attribute{
					"zone": schema.SingleNestedAttribute{
						Optional:      true,
						Sensitive:     true,
						PlanModifiers: []planmodifier.Object{thingHook1{}},
						Attributes: map[string]schema.Attribute{
							"id": schema.MapNestedAttribute{
								Required: true,
								NestedObject: schema.NestedAttributeObject{
									Attributes: map[string]schema.Attribute{
										"tags": schema.BoolAttribute{
											Optional: true,
										},
									},
								},
							},
						},
					},
				},
			},
		},
	}
}

type thingHook struct{}

func (thingHook) Description(context.Context) string { return "" }

func (thingHook) MarkdownDescription(context.Context) string { return "" }

type thingHook1 struct{ thingHook }

func (thingHook1) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	if !req.PlanValue.IsNull() {
		resp.PlanValue = types.ObjectValueMust(map[string]attr.Type{"id": types.MapType{ElemType: types.ObjectType{AttrTypes: map[string]attr.Type{"tags": types.BoolType}}}}, map[string]attr.Value{"id": types.MapValueMust(types.ObjectType{AttrTypes: map[string]attr.Type{"tags": types.BoolType}}, map[string]attr.Value{"a": types.ObjectValueMust(map[string]attr.Type{"tags": types.BoolType}, map[string]attr.Value{"tags": types.BoolValue(true)}), "k 9": types.ObjectValueMust(map[string]attr.Type{"tags": types.BoolType}, map[string]attr.Value{"tags": types.BoolNull()})})})
	}
}
