package provider

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"zones": schema.ListAttribute{Optional: true, ElementType: types.StringType, CustomType: NewListOfType[string](types.StringType)},
			"total": schema.Int64Attribute{Computed: true},
		},
		Blocks: map[string]schema.Block{
			"disk": schema.ListNestedBlock{
				CustomType:    NewListOfType[disk](types.ObjectType{AttrTypes: map[string]attr.Type{"size": types.Int64Type, "id": types.StringType}}),
				Validators:    []validator.List{listvalidator.SizeAtMost(2)},
				PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()},
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
					"size": schema.Int64Attribute{Required: true},
					"id":   schema.StringAttribute{Computed: true},
				}},
			},
		},
	}
}

func (r *vmResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plan *model
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if plan == nil {
		return
	}
	var total int64
	for _, d := range plan.Disks.Slice(ctx) {
		total += d.Size.ValueInt64()
	}
	plan.Total = types.Int64Value(total)
	resp.Diagnostics.Append(resp.Plan.Set(ctx, plan)...)
}

type ListOfType[T any] struct{ basetypes.ListType }

func NewListOfType[T any](element attr.Type) ListOfType[T] {
	return ListOfType[T]{basetypes.ListType{ElemType: element}}
}

func (t ListOfType[T]) Equal(o attr.Type) bool {
	other, ok := o.(ListOfType[T])
	return ok && t.ListType.Equal(other.ListType)
}

func (t ListOfType[T]) ValueType(context.Context) attr.Value { return ListOf[T]{} }

func (t ListOfType[T]) ValueFromList(_ context.Context, in basetypes.ListValue) (basetypes.ListValuable, diag.Diagnostics) {
	return ListOf[T]{in}, nil
}

func (t ListOfType[T]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.ListType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return ListOf[T]{v.(basetypes.ListValue)}, nil
}

type ListOf[T any] struct{ basetypes.ListValue }

func (v ListOf[T]) Type(ctx context.Context) attr.Type { return NewListOfType[T](v.ElementType(ctx)) }

func (v ListOf[T]) Equal(o attr.Value) bool {
	other, ok := o.(ListOf[T])
	return ok && v.ListValue.Equal(other.ListValue)
}

func (v ListOf[T]) Slice(ctx context.Context) (all []T) {
	v.ElementsAs(ctx, &all, true)
	return all
}

func (v ListOf[T]) ListSemanticEquals(ctx context.Context, o basetypes.ListValuable) (bool, diag.Diagnostics) {
	other, diags := o.ToListValue(ctx)
	missing := func(e attr.Value) bool { return !slices.ContainsFunc(other.Elements(), e.Equal) }
	return len(v.Elements()) == len(other.Elements()) && !slices.ContainsFunc(v.Elements(), missing), diags
}

type disk struct {
	Size types.Int64  `tfsdk:"size"`
	ID   types.String `tfsdk:"id"`
}

type model struct {
	Zones ListOf[string] `tfsdk:"zones"`
	Disks ListOf[disk]   `tfsdk:"disk"`
	Total types.Int64    `tfsdk:"total"`
}
