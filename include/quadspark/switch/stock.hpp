// The engine's own factories, which engine_nodes.cpp keeps under other names.
#ifndef QUADSPARK_SWITCH_STOCK_HPP
#define QUADSPARK_SWITCH_STOCK_HPP

namespace quadspark {
namespace detail {

template <class Node, class... Arguments>
Node* createStock(Arguments&... arguments);

template <class Node>
Node* createStockWithTotal(int total);

}  // namespace detail
}  // namespace quadspark

#endif
