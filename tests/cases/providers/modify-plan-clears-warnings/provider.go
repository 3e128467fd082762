package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{grumble{}}},
		},
	}
}

func (r *vmResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	count := resp.Diagnostics.WarningsCount()
	resp.Diagnostics = nil
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%d earlier warnings, %d paths", count, len(resp.RequiresReplace)))
}

type grumble struct{}

func (grumble) Description(context.Context) string         { return "" }
func (grumble) MarkdownDescription(context.Context) string { return "" }

func (m grumble) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.Diagnostics.AddWarning("Grumble", "From a modifier.")
	resp.RequiresReplace = true
}
