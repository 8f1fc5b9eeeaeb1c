#pragma once

#include "case.hpp"

#include <deque>

namespace differential {

/// Every case that runs in both libraries. The cost model in bench/arm takes those marked `modelled`.
class Catalogue {
public:
    Catalogue();

    /// The case's name is `title` and its types: "add wrap u8,u8>s16", or "add wrap s16" if they are all one.
    Case& add(const std::string& title, const Configure& configure, const std::vector<Operand>& inputs,
              const std::vector<Operand>& outputs);

    /// Adds a modelled case whose operands state their own shapes. The first input's ends the name.
    Case& add_modelled(const std::string& title, const Configure& configure, const std::vector<Operand>& inputs,
                       const std::vector<Operand>& outputs = {inferred});

    /// Adds a copy of `original` in which one input has size 1 along `axis`.
    Case& add_broadcast(const Case& original, std::size_t input, std::size_t axis);
    /// Adds copies that broadcast the first input along y and the second along z.
    void add_outer_broadcasts(const Case& original);
    /// Adds those, and copies that broadcast each input along x. Returns the copy for the second input.
    Case& add_broadcasts(const Case& original);

    auto begin() const { return cases_.begin(); }
    auto end() const { return cases_.end(); }

private:
    /// A deque, so that the references handed out stay valid.
    std::deque<Case> cases_;
};

// One for each file in catalogue/.
void add_activations(Catalogue& all);
void add_arithmetic(Catalogue& all);
void add_blocks(Catalogue& all);
void add_channels(Catalogue& all);
void add_colour(Catalogue& all);
void add_comparisons(Catalogue& all);
void add_conversions(Catalogue& all);
void add_convolution_layers(Catalogue& all);
void add_detection(Catalogue& all);
void add_features(Catalogue& all);
void add_filters(Catalogue& all);
void add_generators(Catalogue& all);
void add_image_operations(Catalogue& all);
void add_joining(Catalogue& all);
void add_movement(Catalogue& all);
void add_multiplications(Catalogue& all);
void add_normalizations(Catalogue& all);
void add_padding(Catalogue& all);
void add_pooling(Catalogue& all);
void add_products(Catalogue& all);
void add_reductions(Catalogue& all);
void add_resizing(Catalogue& all);
void add_signals(Catalogue& all);
void add_slicing(Catalogue& all);
void add_unary(Catalogue& all);
void add_warps(Catalogue& all);

} // namespace differential
