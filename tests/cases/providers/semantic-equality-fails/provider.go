package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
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
			"id":   schema.StringAttribute{Computed: true},
			"zone": schema.StringAttribute{Required: true, CustomType: strictType{}},
		},
	}
}

type strictType struct{ basetypes.StringType }

func (t strictType) Equal(o attr.Type) bool {
	_, ok := o.(strictType)
	return ok
}

func (t strictType) ValueType(context.Context) attr.Value { return strict{} }

func (t strictType) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return strict{in}, nil
}

func (t strictType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return strict{v.(basetypes.StringValue)}, nil
}

type strict struct{ basetypes.StringValue }

func (v strict) Type(context.Context) attr.Type { return strictType{} }

func (v strict) Equal(o attr.Value) bool {
	other, ok := o.(strict)
	return ok && v.StringValue.Equal(other.StringValue)
}

func (v strict) StringSemanticEquals(context.Context, basetypes.StringValuable) (bool, diag.Diagnostics) {
	var diags diag.Diagnostics
	diags.AddError("Cannot compare", v.ValueString())
	return false, diags
}
