package provider

import (
	"context"
	"strings"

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
			"zones": schema.SetAttribute{Required: true, ElementType: foldedType{}},
		},
	}
}

type foldedType struct{ basetypes.StringType }

func (t foldedType) Equal(o attr.Type) bool {
	_, ok := o.(foldedType)
	return ok
}

func (t foldedType) ValueType(context.Context) attr.Value { return folded{} }

func (t foldedType) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return folded{in}, nil
}

func (t foldedType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return folded{v.(basetypes.StringValue)}, nil
}

type folded struct{ basetypes.StringValue }

func (v folded) Type(context.Context) attr.Type { return foldedType{} }

func (v folded) Equal(o attr.Value) bool {
	other, ok := o.(folded)
	return ok && v.StringValue.Equal(other.StringValue)
}

func (v folded) StringSemanticEquals(_ context.Context, o basetypes.StringValuable) (bool, diag.Diagnostics) {
	return strings.EqualFold(v.ValueString(), o.(folded).ValueString()), nil
}
