#pragma once

#include "files.hpp"
#include "program.hpp"

#include <map>
#include <set>

namespace runner {

/// What an operator sees of a node. An attribute or an input that it has not asked for is refused afterwards, so no
/// newer form of an operator is taken for an older one.
class Node {
public:
    Node(const onnx::NodeProto& message, Index version, Program& program)
        : proto(message), opset(version), program_(program) {}

    const std::string& type() const { return proto.op_type(); }

    std::optional<Value> optional(Index k);
    Value input(Index k);
    Values all_inputs();
    bool wants_output(int k) const { return k < proto.output_size() && !proto.output(k).empty(); }

    /// Null if it has none of that name.
    const onnx::AttributeProto* attribute(const std::string& name);
    Index integer(const std::string& name, Index otherwise);
    float real(const std::string& name, float otherwise);
    std::string text(const std::string& name, const std::string& otherwise);
    /// The value for that text.
    template <class T>
    T choice(const std::string& name, const std::string& otherwise, const std::map<std::string, T>& choices) {
        const auto found = choices.find(text(name, otherwise));
        if (found == choices.end()) {
            fail(name, " is '", text(name, otherwise), "', which is not supported");
        }
        return found->second;
    }
    /// An attribute, or input k, which later opsets have in its place.
    Dims integers(const std::string& name, const Dims& otherwise = {}, Index k = -1);
    float real(const std::string& name, float otherwise, Index k);
    void ignore(std::initializer_list<const char*> names) { asked_.insert(names.begin(), names.end()); }

    void check_all_was_read() const;

    const onnx::NodeProto& proto;
    Index opset;
    /// The one that comes from a node before it, if that is to do its work, is not there.
    std::vector<std::optional<Value>> inputs;
    /// Offers the one node that reads the result so far, if that has its other inputs. If `takes` says so, this node's
    /// result counts as that one's.
    std::function<void(const std::function<bool(Node& reader)>& takes)> absorb;

private:
    const onnx::AttributeProto* attribute(const std::string& name, onnx::AttributeProto::AttributeType kind);

    Program& program_;
    std::set<std::string> asked_;
    std::set<Index> asked_inputs_;
};

using Operator = std::function<Values(Program& p, Node& node)>;
using Operators = std::map<std::string, Operator>;

// One for each file in operators/.
Operators activation_operators();
Operators arithmetic_operators();
Operators detection_operators();
Operators movement_operators();
Operators normalization_operators();
Operators quantization_operators();
Operators reduction_operators();
Operators resize_operators();
Operators weighted_operators();
Operators pooling_operators();

} // namespace runner
