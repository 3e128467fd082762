package provider

import (
	"context"
	"fmt"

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
			"size": schema.Int64Attribute{Required: true, CustomType: sizeType{}},
		},
	}
}

type sizeType struct{ basetypes.Int64Type }

func (t sizeType) Equal(o attr.Type) bool {
	_, ok := o.(sizeType)
	return ok
}

func (t sizeType) ValueType(context.Context) attr.Value { return size{} }

func (t sizeType) ValueFromInt64(_ context.Context, in basetypes.Int64Value) (basetypes.Int64Valuable, diag.Diagnostics) {
	return size{in}, nil
}

func (t sizeType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.Int64Type.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return size{v.(basetypes.Int64Value)}, nil
}

type size struct{ basetypes.Int64Value }

func (v size) Type(context.Context) attr.Type { return sizeType{} }

func (v size) Equal(o attr.Value) bool {
	other, ok := o.(size)
	return ok && v.Int64Value.Equal(other.Int64Value)
}

func (v size) Int64SemanticEquals(ctx context.Context, o basetypes.Int64Valuable) (bool, diag.Diagnostics) {
	prior, diags := o.ToInt64Value(ctx)
	diags.AddWarning("Compared", fmt.Sprint(v.ValueInt64(), prior))
	return v.ValueInt64() >= prior.ValueInt64(), diags
}
