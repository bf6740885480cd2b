#!/usr/bin/env bash
# Writes the binary files in tests/fixtures/models from the text below.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
schemas=$root/core/graph/schemas
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$root/tests/fixtures/models"

proto() { protoc -I"$schemas" --encode="benchlens.$1.$2" "$1structure.proto"; }
flat() {
    cat >"$work/input.json"
    flatc --no-warnings --force-defaults -b --root-type "benchlens.$1.$2" -o "$work" "$schemas/$1.fbs" "$work/input.json"
    cat "$work/input.bin"
}
big_endian() { printf '%b' "$(printf '%08x' "$1" | sed 's/../\\x&/g')"; }

proto onnx Model >branch.onnx <<'END'
ir_version: 8 producer_name: "synthetic"
graph {
  node { input: ["x", "w", ""] output: "c" op_type: "Conv" attribute { name: "strides" ints: [2, 2] } attribute { name: "pads" ints: [1, 1, 1, 1] } }
  node { input: "c" output: "r" op_type: "Relu" }
  node { input: ["r", "s"] output: "f" name: "/head__1/Reshape" op_type: "Reshape" }
  node { input: ["f", "m"] output: "g" name: "/head__1/Gemm" op_type: "Gemm" attribute { name: "transB" i: 1 } }
  node { input: "training" output: "y" name: "choose" op_type: "If"
    attribute { name: "then_branch" g { node { input: "g" output: "t" op_type: "Dropout" } output { name: "t" } } }
    attribute { name: "else_branch" g { node { input: "g" output: "e" op_type: "Identity" } output { name: "e" } } } }
  initializer { name: "w" data_type: 1 dims: [4, 3, 3, 3] }
  initializer { name: "s" data_type: 7 dims: 2 int64_data: [0, -1] }
  initializer { name: "m" data_type: 1 dims: [10, 64] }
  input { name: "x" type { tensor { elem_type: 1 shape { dim { size: 1 } dim { size: 3 } dim { size: 8 } dim { size: 8 } } } } }
  input { name: "training" type { tensor { elem_type: 9 shape {} } } }
  input { name: "w" }
  output { name: "y" type { tensor { elem_type: 1 shape { dim { symbol: "batch" } dim { size: 10 } } } } }
}
END

proto tensorflow Graph <loop.pbtxt >loop.pb
{ echo 'graph_def {' && cat loop.pbtxt && echo '}'; } | proto tensorflow MetaGraph >loop.meta
{
    printf '\x08\x01'
    proto tensorflow SavedModel <<'END'
meta_graphs { graph_def {
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_HALF } } attr { key: "shape" value { shape { unknown_rank: true } } } }
  node { name: "call" op: "PartitionedCall" input: "x" attr { key: "f" value { func { name: "square" } } } attr { key: "Tout" value { list { type: DT_HALF } } } }
  library { function { signature { name: "square" input_arg { name: "a" type: DT_HALF } }
    node_def { name: "mul" op: "Mul" input: ["a", "a"] } ret { key: "out" value: "mul:z:0" } } }
} }
END
} >function.pb

edge_model() {
    flat tflite Model <<END
{version: 3, codes: [{old_code: 32, custom_code: "edgetpu-custom-op"}, {old_code: 3}, {old_code: 119, code: 119}, {old_code: 127, code: 150}],
 buffers: [{}, {content: [1, 2, 3, 4, 5, 6]}],
 subgraphs: [
  {tensors: [{name: "in", type: 3, shape: [1, 4, 4, 2], shape_signature: [-1, 4, 4, 2]}, {name: "tpu", type: 3, shape: [1, 4, 4, 2]},
             {name: "filter", type: 3, shape: [3, 1, 1, 2], buffer: 1}, {type: 3, shape: [1, 4, 4, 3]}, {name: "out", type: 3, shape: [1, 4, 4, 3]}],
   inputs: [0], outputs: [4],
   operators: [{code_index: 0, inputs: [0], outputs: [1]},
               {code_index: 1, inputs: [1, 2, -1], outputs: [3], options_type: "Conv", options: {padding: 1, stride_w: 1, stride_h: 1, activation: 3}},
               {code_index: 2, inputs: [3], outputs: [4], options_type: "While", options: {cond_graph: 1, body_graph: $1}}]},
  {tensors: [{name: "a"}, {name: "b"}], inputs: [0], outputs: [1], operators: [{code_index: 3, inputs: [0], outputs: [1]}]}]}
END
}
edge_model 1 >edge.tflite
edge_model 0 >recursive.tflite

flat samediff Graph >dense.fb <<'END'
{variables: [{id: {first: 1}, name: "in", type: 5, shape: [-1, 2], role: 3},
             {id: {first: 2}, name: "w", type: 5, role: 0, array: {layout: [2, 2, 3, 3, 1, 8192, 1, 99], type: 5}},
             {id: {first: 3}, name: "ten", type: 5, role: 1, array: {layout: [0, 8192, 1, 99], content: [65, 32, 0, 0], type: 5, big_endian: 1}},
             {id: {first: 4}, name: "dense/mmul", type: 5, role: 2}, {id: {first: 5}, name: "out", type: 5, role: 2, control_inputs: ["dense/mmul"]}],
 nodes: [{id: 4, name: "dense/mmul", op: "mmul", inputs: [{first: 1}, {first: 2}], properties: [{name: "transposeA", b: [0]}]},
         {id: 5, name: "out", op: "add", inputs: [{first: 4}, {first: 3}]}]}
END
{
    printf SDNB
    for word in 1 0 0 0 0 0 32; do big_endian "$word"; done
    cat dense.fb
} >dense.sdnb

echo '{content_type: 0}' | flat samediff LogHeader >"$work/header"
flat samediff LogGraph >"$work/content" <<'END'
{variables: [{name: "in", role: 3, type: 5, shape: [-1, 2]}, {name: "w", role: 0, type: 5, shape: [2, 3]}, {name: "out", role: 2, type: 5}],
 ops: [{name: "out", op: "mmul", inputs: ["in", "w"], outputs: ["out"]}]}
END
{
    big_endian "$(wc -c <"$work/header")"
    big_endian "$(wc -c <"$work/content")"
    cat "$work/header" "$work/content"
} >dense-log.bin
