package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"users": schema.SetNestedAttribute{
				Optional: true,
				NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
					"a":  schema.StringAttribute{Optional: true},
					"id": schema.StringAttribute{Computed: true},
				}},
			},
		},
	}
}

func (r *vmResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var users types.Set
	req.Plan.GetAttribute(ctx, path.Root("users"), &users)
	for _, user := range users.Elements() {
		at := path.Root("users").AtSetValue(user)
		var a types.String
		resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, at.AtName("a"), &a)...)
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, at.AtName("id"), a.ValueString()+"!")...)
		resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%s: %s", at, a))
	}
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%s", resp.Plan.Raw))
}
