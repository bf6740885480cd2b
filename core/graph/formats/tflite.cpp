#include "core/graph/formats/flatbuffer.h"
#include "core/graph/formats/formats.h"

#include <tflite_generated.h>

namespace benchlens::graph {

namespace {

QString operatorName(int code)
{
    static const QStringList names =
        QString("ADD AVERAGE_POOL_2D CONCATENATION CONV_2D DEPTHWISE_CONV_2D DEPTH_TO_SPACE DEQUANTIZE "
                "EMBEDDING_LOOKUP FLOOR FULLY_CONNECTED HASHTABLE_LOOKUP L2_NORMALIZATION L2_POOL_2D "
                "LOCAL_RESPONSE_NORMALIZATION LOGISTIC LSH_PROJECTION LSTM MAX_POOL_2D MUL RELU "
                "RELU_N1_TO_1 RELU6 RESHAPE RESIZE_BILINEAR RNN SOFTMAX SPACE_TO_DEPTH SVDF TANH "
                "CONCAT_EMBEDDINGS SKIP_GRAM CALL CUSTOM EMBEDDING_LOOKUP_SPARSE PAD "
                "UNIDIRECTIONAL_SEQUENCE_RNN GATHER BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND TRANSPOSE MEAN SUB "
                "DIV SQUEEZE UNIDIRECTIONAL_SEQUENCE_LSTM STRIDED_SLICE BIDIRECTIONAL_SEQUENCE_RNN EXP "
                "TOPK_V2 SPLIT LOG_SOFTMAX DELEGATE BIDIRECTIONAL_SEQUENCE_LSTM CAST PRELU MAXIMUM ARG_MAX "
                "MINIMUM LESS NEG PADV2 GREATER GREATER_EQUAL LESS_EQUAL SELECT SLICE SIN TRANSPOSE_CONV "
                "SPARSE_TO_DENSE TILE EXPAND_DIMS EQUAL NOT_EQUAL LOG SUM SQRT RSQRT SHAPE POW ARG_MIN "
                "FAKE_QUANT REDUCE_PROD REDUCE_MAX PACK LOGICAL_OR ONE_HOT LOGICAL_AND LOGICAL_NOT UNPACK "
                "REDUCE_MIN FLOOR_DIV REDUCE_ANY SQUARE ZEROS_LIKE FILL FLOOR_MOD RANGE "
                "RESIZE_NEAREST_NEIGHBOR LEAKY_RELU SQUARED_DIFFERENCE MIRROR_PAD ABS SPLIT_V UNIQUE CEIL "
                "REVERSE_V2 ADD_N GATHER_ND COS WHERE RANK ELU REVERSE_SEQUENCE MATRIX_DIAG QUANTIZE "
                "MATRIX_SET_DIAG ROUND HARD_SWISH IF WHILE NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 "
                "SCATTER_ND SELECT_V2 DENSIFY SEGMENT_SUM BATCH_MATMUL PLACEHOLDER_FOR_GREATER_OP_CODES "
                "CUMSUM CALL_ONCE BROADCAST_TO RFFT2D CONV_3D IMAG REAL COMPLEX_ABS HASHTABLE "
                "HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE REDUCE_ALL CONV_3D_TRANSPOSE VAR_HANDLE "
                "READ_VARIABLE ASSIGN_VARIABLE BROADCAST_ARGS RANDOM_STANDARD_NORMAL BUCKETIZE "
                "RANDOM_UNIFORM MULTINOMIAL GELU DYNAMIC_UPDATE_SLICE RELU_0_TO_1 UNSORTED_SEGMENT_PROD "
                "UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_SUM ATAN2 UNSORTED_SEGMENT_MIN SIGN BITCAST "
                "BITWISE_XOR RIGHT_SHIFT STABLEHLO_LOGISTIC STABLEHLO_ADD STABLEHLO_DIVIDE "
                "STABLEHLO_MULTIPLY STABLEHLO_MAXIMUM STABLEHLO_RESHAPE STABLEHLO_CLAMP "
                "STABLEHLO_CONCATENATE STABLEHLO_BROADCAST_IN_DIM STABLEHLO_CONVOLUTION STABLEHLO_SLICE "
                "STABLEHLO_CUSTOM_CALL STABLEHLO_REDUCE STABLEHLO_ABS STABLEHLO_AND STABLEHLO_COSINE "
                "STABLEHLO_EXPONENTIAL STABLEHLO_FLOOR STABLEHLO_LOG STABLEHLO_MINIMUM STABLEHLO_NEGATE "
                "STABLEHLO_OR STABLEHLO_POWER STABLEHLO_REMAINDER STABLEHLO_RSQRT STABLEHLO_SELECT "
                "STABLEHLO_SUBTRACT STABLEHLO_TANH STABLEHLO_SCATTER STABLEHLO_COMPARE STABLEHLO_CONVERT "
                "STABLEHLO_DYNAMIC_SLICE STABLEHLO_DYNAMIC_UPDATE_SLICE STABLEHLO_PAD STABLEHLO_IOTA "
                "STABLEHLO_DOT_GENERAL STABLEHLO_REDUCE_WINDOW STABLEHLO_SORT STABLEHLO_WHILE "
                "STABLEHLO_GATHER STABLEHLO_TRANSPOSE DILATE STABLEHLO_RNG_BIT_GENERATOR REDUCE_WINDOW "
                "STABLEHLO_COMPOSITE STABLEHLO_SHIFT_LEFT STABLEHLO_CBRT STABLEHLO_CASE")
            .split(' ');
    return nameOfCode(names, code);
}

QString typeName(int code)
{
    static const QStringList names =
        QString("FLOAT32 FLOAT16 INT32 UINT8 INT64 STRING BOOL INT16 COMPLEX64 INT8 FLOAT64 COMPLEX128 "
                "UINT64 RESOURCE VARIANT UINT32 UINT16 INT4 BFLOAT16 INT2 UINT4 FLOAT8_E4M3FN FLOAT8_E5M2")
            .split(' ');
    return nameOfCode(names, code);
}

template <typename Options>
void addActivation(const Options* options, Node& node)
{
    static const QStringList names = {"NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"};
    if (options)
        node.attributes.push_back({"activation", nameOfCode(names, options->activation())});
}

template <typename Options>
void addWindow(const Options* options, Node& node)
{
    if (!options)
        return;
    const auto add = [&](const char* name, int height, int width) {
        node.attributes.push_back({name, listText(std::array{height, width})});
    };
    node.attributes.push_back({"padding", nameOfCode({"SAME", "VALID"}, options->padding())});
    add("strides", options->stride_h(), options->stride_w());
    if constexpr (std::is_same_v<Options, tflite::Pool>)
        add("filter", options->filter_h(), options->filter_w());
    else
        add("dilations", options->dilation_h(), options->dilation_w());
    addActivation(options, node);
}

/// The subgraphs that an operator runs, by role.
std::vector<std::pair<QString, int>> callees(const tflite::Operator& stored)
{
    if (const auto* options = stored.options_as_If())
        return {{"then", options->then_graph()}, {"else", options->else_graph()}};
    if (const auto* options = stored.options_as_While())
        return {{"cond", options->cond_graph()}, {"body", options->body_graph()}};
    if (const auto* options = stored.options_as_CallOnce())
        return {{"init", options->init_graph()}};
    return {};
}

template <typename Items>
auto itemAt(const Items& items, qint64 index, const QString& what)
{
    if (index < 0 || index >= std::ssize(items))
        refuse(QString("the TFLite model is corrupt: %1 %2 does not exist").arg(what).arg(index));
    return items[index];
}

class ModelReader {
public:
    ModelReader(std::string_view bytes, Builder& builder)
        : m_size(bytes.size()), m_flat(bytes), m_builder(builder)
    {
    }

    void read()
    {
        const auto* model = m_flat.root<tflite::Model>();
        if (!model)
            refuse("the TFLite model is cut off or corrupt");
        m_builder.graph.version = QString::number(model->version());
        m_builder.graph.producer = m_flat.text(model->description());
        for (const auto* code : m_flat.tables(model->codes())) {
            const QString name = operatorName(std::max<int>(code->old_code(), code->code()));
            m_types << (name == "CUSTOM" && code->custom_code() ? m_flat.text(code->custom_code()) : name);
        }
        m_buffers = m_flat.tables(model->buffers());
        m_subgraphs = m_flat.tables(model->subgraphs());
        m_states.resize(m_subgraphs.size());
        // After the entry point come those that only a signature names.
        for (int index = 0; index < std::ssize(m_subgraphs); ++index) {
            if (m_states[index] != State::Unread)
                continue;
            const QString name =
                QString("subgraph %1 %2").arg(index).arg(m_flat.text(m_subgraphs[index]->name()));
            readSubgraph(index, index == 0 ? none : m_builder.addBody(name.trimmed(), none), 0);
        }
    }

private:
    enum class State { Unread, Open, Read };

    void readSubgraph(int index, int body, int depth)
    {
        checkNesting(depth);
        m_states[index] = State::Open;
        const tflite::SubGraph& subgraph = *m_subgraphs[index];
        const auto stored = m_flat.tables(subgraph.tensors());
        std::vector<int> tensors;
        std::ranges::transform(stored, std::back_inserter(tensors),
                               [&](auto* each) { return addTensor(*each); });

        for (const int tensor : resolve(subgraph.inputs(), tensors)) {
            m_builder.addSource(tensor, Kind::Input, body);
            if (body == none)
                m_builder.graph.inputs.push_back(tensor);
        }
        const std::size_t firstOperator = m_builder.graph.nodes.size();
        for (const auto* operation : m_flat.tables(subgraph.operators()))
            addOperator(*operation, tensors, body, depth);
        for (const int tensor : resolve(subgraph.outputs(), tensors))
            m_builder.addResult(tensor, body);

        for (std::size_t node = firstOperator, end = m_builder.graph.nodes.size(); node < end; ++node) {
            for (const int tensor : std::vector(m_builder.graph.nodes[node].inputs)) {
                if (m_builder.graph.tensors[tensor].producer == none)
                    addSource(tensor, *stored[tensor - tensors.front()], body);
            }
        }
        m_states[index] = State::Read;
    }

    int addTensor(const tflite::Tensor& stored)
    {
        const auto* signature = stored.shape_signature();
        Tensor tensor{
            m_flat.text(stored.name()), typeName(stored.type()),
            shapeOf(m_flat.numbers(signature && signature->size() > 0 ? signature : stored.shape()))};
        if (stored.buffer() > 0) {
            const tflite::Buffer& buffer = *itemAt(m_buffers, stored.buffer(), "buffer");
            if (buffer.offset() > m_size || buffer.length() > m_size - buffer.offset())
                refuse("the TFLite model is cut off: its weights lie past the end of the file");
            tensor.values = decodeValues(FlatBuffer::view(buffer.content()), tensor.type);
        }
        if (const tflite::Quantization* quantisation = stored.quantization()) {
            const std::vector<float> scales = m_flat.numbers(quantisation->scale());
            const std::vector<int64_t> zeros = m_flat.numbers(quantisation->zero_point());
            tensor.quantisation =
                quantisationText({scales.begin(), scales.end()}, {zeros.begin(), zeros.end()});
        }
        return m_builder.addTensor(std::move(tensor));
    }

    void addSource(int tensor, const tflite::Tensor& stored, int body)
    {
        const int node =
            m_builder.addSource(tensor, stored.is_variable() ? Kind::Input : Kind::Constant, body);
        if (stored.is_variable())
            m_builder.graph.nodes[node].type = "State";
    }

    std::vector<int> resolve(const flatbuffers::Vector<int32_t>* indices, const std::vector<int>& tensors)
    {
        constexpr int omitted = -1;
        std::vector<int> found;
        for (const int index : m_flat.numbers(indices)) {
            if (index != omitted)
                found.push_back(itemAt(tensors, index, "tensor"));
        }
        return found;
    }

    void addOperator(const tflite::Operator& stored, const std::vector<int>& tensors, int body, int depth)
    {
        const auto called = callees(stored);
        Node node{.type = itemAt(m_types, stored.code_index(), "operator code"),
                  .kind = called.empty() ? Kind::Operator : Kind::ControlFlow,
                  .body = body,
                  .inputs = resolve(stored.inputs(), tensors),
                  .outputs = resolve(stored.outputs(), tensors)};
        if (!node.outputs.empty())
            node.name = m_builder.graph.tensors[node.outputs.front()].name;
        addOptions(stored, node);
        const int index = m_builder.addNode(std::move(node));
        for (const auto& [role, subgraph] : called) {
            m_builder.graph.nodes[index].attributes.push_back({role, QString("subgraph %1").arg(subgraph)});
            const State state = itemAt(m_states, subgraph, "subgraph");
            if (state == State::Open)
                refuse(QString("subgraph %1 runs itself").arg(subgraph));
            if (state == State::Unread)
                readSubgraph(subgraph, m_builder.addBody(role, index), depth + 1);
        }
    }

    void addOptions(const tflite::Operator& stored, Node& node)
    {
        addWindow(stored.options_as_Conv(), node);
        addWindow(stored.options_as_DepthwiseConv(), node);
        addWindow(stored.options_as_Pool(), node);
        addActivation(stored.options_as_FullyConnected(), node);
        addActivation(stored.options_as_Add(), node);
        addActivation(stored.options_as_Mul(), node);
        addActivation(stored.options_as_Concatenation(), node);
        if (const auto* options = stored.options_as_DepthwiseConv())
            node.attributes.push_back({"depth_multiplier", QString::number(options->multiplier())});
        if (const auto* options = stored.options_as_Concatenation())
            node.attributes.push_back({"axis", QString::number(options->axis())});
        if (const auto* options = stored.options_as_Softmax())
            node.attributes.push_back({"beta", QString::number(options->beta())});
        if (const auto* options = stored.options_as_Reshape())
            node.attributes.push_back({"new_shape", listText(m_flat.numbers(options->new_shape()))});
    }

    std::size_t m_size;
    FlatBuffer m_flat;
    Builder& m_builder;
    QStringList m_types;
    std::vector<const tflite::Buffer*> m_buffers;
    std::vector<const tflite::SubGraph*> m_subgraphs;
    std::vector<State> m_states;
};

} // namespace

void readTfLite(std::string_view bytes, Builder& builder)
{
    builder.graph.format = "tflite";
    builder.graph.channelsLast = true;
    ModelReader(bytes, builder).read();
}

} // namespace benchlens::graph
