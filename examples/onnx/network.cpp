#include "network.hpp"

#include "node.hpp"

namespace runner {
namespace {

bool is_standard(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

const Operator& operator_of(const onnx::NodeProto& node) {
    static const Operators all = [] {
        Operators joined;
        for (const auto list : {activation_operators, arithmetic_operators, detection_operators, movement_operators,
                                normalization_operators, pooling_operators, quantization_operators, reduction_operators,
                                resize_operators, weighted_operators}) {
            joined.merge(list());
        }
        return joined;
    }();
    if (!is_standard(node.domain()) || !all.contains(node.op_type())) {
        fail("the operator ", node.domain(), node.domain().empty() ? "" : ".", node.op_type(), " is not supported");
    }
    return all.at(node.op_type());
}

/// Gives a graph's nodes to their operators, and forgets each value after its last reader.
class Planner {
public:
    Planner(const onnx::ModelProto& model, const Values& inputs, Program& program)
        : graph_(model.graph()), program_(program) {
        for (const onnx::OperatorSetIdProto& set : model.opset_import()) {
            opset_ = is_standard(set.domain()) ? set.version() : opset_;
        }
        for (const onnx::TensorProto& tensor : graph_.initializer()) {
            values_.emplace(tensor.name(), value_of(tensor));
        }
        for (Index k = 0; const onnx::ValueInfoProto& input : inputs_of(model)) {
            values_.emplace(input.name(), at(inputs, k++));
        }
        for (const onnx::NodeProto& node : graph_.node()) {
            std::ranges::for_each(node.input(), [&](const std::string& name) { readers_[name].insert(&node); });
        }
        for (const onnx::ValueInfoProto& output : graph_.output()) {
            readers_[output.name()].insert(nullptr);
        }
    }

    Values run() {
        // Constants come first, so that a layer finds those of the nodes that it may absorb.
        const auto is_constant = [&](const std::string& name) {
            return name.empty() || (values_.contains(name) && values_.at(name).is_constant);
        };
        for (const bool takes_any : {false, true}) {
            for (const onnx::NodeProto& node : graph_.node()) {
                if (!done_.contains(&node) && (takes_any || std::ranges::all_of(node.input(), is_constant))) {
                    run_node(node);
                }
            }
        }
        Values outputs;
        for (const onnx::ValueInfoProto& output : graph_.output()) {
            outputs.push_back(program_.dense(value_named(output.name())));
        }
        return outputs;
    }

private:
    const Value& value_named(const std::string& name) const {
        if (!values_.contains(name)) {
            fail("nothing before it gives the value '", name, "'");
        }
        return values_.at(name);
    }

    Node node_of(const onnx::NodeProto& proto, const std::string& left_out = "") const {
        Node node(proto, opset_, program_);
        for (const std::string& name : proto.input()) {
            node.inputs.push_back(name.empty() || name == left_out ? std::nullopt : std::optional(value_named(name)));
        }
        return node;
    }

    void finish(const Node& node) {
        node.check_all_was_read();
        done_.insert(&node.proto);
        for (const std::string& name : node.proto.input()) {
            if (readers_[name].erase(&node.proto); readers_[name].empty()) {
                values_.erase(name);
            }
        }
    }

    /// Null unless one node reads the value, and it has all its other inputs.
    const onnx::NodeProto* only_reader(const std::string& name) {
        const auto is_missing = [&](const std::string& input) { return !input.empty() && !values_.contains(input); };
        const onnx::NodeProto* const reader = readers_[name].size() == 1 ? *readers_[name].begin() : nullptr;
        return reader != nullptr && reader->output_size() == 1 &&
                       std::ranges::count_if(reader->input(), is_missing) == 1
                   ? reader
                   : nullptr;
    }

    void run_node(const onnx::NodeProto& proto) try {
        std::vector<std::string> names(proto.output().begin(), proto.output().end());
        Node node = node_of(proto);
        node.absorb = [&](const std::function<bool(Node&)>& takes) {
            if (const onnx::NodeProto* const next = only_reader(at(names, 0))) {
                if (Node reader = node_of(*next, names[0]); takes(reader)) {
                    finish(reader);
                    names[0] = next->output(0);
                }
            }
        };
        const Values results = operator_of(proto)(program_, node);
        finish(node);
        for (std::size_t k = 0; k < names.size(); ++k) {
            if (!names[k].empty() && k >= results.size()) {
                fail("output ", k, " is not supported");
            }
            if (!names[k].empty() && !readers_[names[k]].empty()) {
                values_.insert_or_assign(names[k], results[k]);
            }
        }
    } catch (const std::exception& error) {
        fail(proto.op_type(), proto.name().empty() ? "" : " '" + proto.name() + "'", ": ", error.what());
    }

    const onnx::GraphProto& graph_;
    Program& program_;
    Index opset_ = 1;
    std::map<std::string, Value> values_;
    /// Null stands for the graph's outputs.
    std::map<std::string, std::set<const onnx::NodeProto*>> readers_;
    std::set<const onnx::NodeProto*> done_;
};

} // namespace

void check_operators(const onnx::ModelProto& model) { std::ranges::for_each(model.graph().node(), operator_of); }

Network::Network(onnx::ModelProto model, Values inputs) : model_(std::move(model)), inputs_(std::move(inputs)) {
    check_operators(model_);
    plan();
}

void Network::plan() {
    Program program;
    outputs_ = Planner(model_, inputs_, program).run();
    program_ = std::move(program);
}

void Network::run() {
    if (program_.depends_on_data) {
        plan();
        return;
    }
    for (const Step& step : program_.steps) {
        step.function->run();
    }
}

} // namespace runner
