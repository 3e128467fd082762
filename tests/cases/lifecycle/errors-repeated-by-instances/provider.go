package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type gateResource struct{}

func (r *gateResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_gate"
}

func (r *gateResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"mode":  schema.StringAttribute{Optional: true},
			"size":  schema.Int64Attribute{Optional: true},
			"names": schema.ListAttribute{Optional: true, ElementType: types.StringType},
		},
	}
}

func (r *gateResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var mode types.String
	req.Config.GetAttribute(ctx, path.Root("mode"), &mode)
	switch mode.ValueString() {
	case "whole":
		resp.Diagnostics.AddError("Whole", "No.")
	case "attribute":
		resp.Diagnostics.AddAttributeError(path.Root("mode"), "Attribute", "No.")
	case "unset":
		resp.Diagnostics.AddAttributeError(path.Root("size"), "Unset", "No.")
		resp.Diagnostics.AddAttributeError(path.Root("names"), "Unset", "No.")
	case "elements":
		resp.Diagnostics.AddAttributeError(path.Root("names").AtListIndex(0), "Element", "No.")
		resp.Diagnostics.AddAttributeError(path.Root("names").AtListIndex(1), "Element", "No.")
	}
}
