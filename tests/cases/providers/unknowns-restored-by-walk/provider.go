package provider

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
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
			"id":     schema.StringAttribute{Computed: true},
			"policy": schema.StringAttribute{Required: true, CustomType: jsontypes.NormalizedType{}, PlanModifiers: []planmodifier.String{sameJSON{}}},
			"status": schema.SingleNestedAttribute{Computed: true, Attributes: map[string]schema.Attribute{
				"at": schema.StringAttribute{Computed: true, CustomType: timetypes.RFC3339Type{}},
			}},
		},
	}
}

func (r *vmResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	diffs, err := req.Plan.Raw.Diff(req.State.Raw)
	if err != nil {
		resp.Diagnostics.AddError("Cannot compare", err.Error())
		return
	}
	var names []string
	for _, d := range diffs {
		if d.Value1 != nil && d.Value1.IsKnown() && len(d.Path.Steps()) > 0 {
			return
		}
		names = append(names, d.Path.String())
	}
	slices.Sort(names)
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%q", names))
	resp.Plan.Raw = req.State.Raw
}

type sameJSON struct{}

func (sameJSON) Description(context.Context) string         { return "" }
func (sameJSON) MarkdownDescription(context.Context) string { return "" }

func (m sameJSON) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.StateValue.IsNull() {
		return
	}
	same, diags := jsontypes.NewNormalizedValue(req.PlanValue.ValueString()).StringSemanticEquals(ctx, jsontypes.NewNormalizedValue(req.StateValue.ValueString()))
	resp.Diagnostics.Append(diags...)
	if same {
		resp.PlanValue = req.StateValue
	}
}
