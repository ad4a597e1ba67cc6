#include "order/vrp/search/route_search.hpp"

namespace gridtour {

template Itineraries search_routes(const RouteSearchInput&, CostMatrix, const Budget&);

}  // namespace gridtour
