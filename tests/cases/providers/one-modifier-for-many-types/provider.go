package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"nics": schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"subnet": schema.StringAttribute{Required: true},
				"ip":     schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{keepUnless("subnet")}},
				"routes": schema.SetAttribute{Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{keepUnless("subnet")}},
			}}},
		},
	}
}

type keeper struct{ sibling path.Expression }

func keepUnless(name string) *keeper { return &keeper{path.MatchRelative().AtParent().AtName(name)} }

func (k *keeper) Description(context.Context) string {
	return fmt.Sprintf("kept unless %s changes", k.sibling)
}
func (k *keeper) MarkdownDescription(ctx context.Context) string { return k.Description(ctx) }

func (k *keeper) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue = choose(ctx, req.PathExpression.Merge(k.sibling), req.Plan, req.State, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

func (k *keeper) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	resp.PlanValue = choose(ctx, req.PathExpression.Merge(k.sibling), req.Plan, req.State, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

func choose[V attr.Value](ctx context.Context, at path.Expression, plan tfsdk.Plan, state tfsdk.State, planned, prior V, diags *diag.Diagnostics) V {
	paths, found := plan.PathMatches(ctx, at)
	diags.Append(found...)
	for _, p := range paths {
		var before, after attr.Value
		diags.Append(state.GetAttribute(ctx, p, &before)...)
		diags.Append(plan.GetAttribute(ctx, p, &after)...)
		diags.AddWarning("Compared", fmt.Sprintf("%s (%s): %v and %v, %T", p, at, before, after, planned))
		if !before.Equal(after) {
			return planned
		}
	}
	return prior
}
