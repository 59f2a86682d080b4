// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, ending, hex, logged, numberOf, offsetOf, page, uuid } from '../simulate'

export default {
  'The Guardian': {
    call: { path: '/search', query: { q: 'climate' } },
    respond({ query }) {
      const pageSize = Number(query['page-size'] ?? 10)
      const part = page(query.page, pageSize, { since: query['from-date'], time: logged })
      if (part.start && part.start >= part.total)
        return answer(400, {
          response: { status: 'error', message: 'requested page is beyond the number of available pages' },
        })
      const results = part.map((n) => ({
        id: `environment/2023/story-${n}`,
        type: 'article',
        sectionId: 'environment',
        webPublicationDate: logged(n),
        webTitle: `Story ${n}`,
        webUrl: `https://example.com/environment/2023/story-${n}`,
        isHosted: false,
      }))
      return {
        response: {
          status: 'ok',
          userTier: 'developer',
          total: part.total,
          startIndex: part.start + 1,
          pageSize,
          currentPage: numberOf(query),
          pages: part.pages,
          orderBy: 'relevance',
          results,
        },
      }
    },
    records: '/response/results',
    key: 'id',
    field: '/webPublicationDate',
    param: 'from-date',
  },
  'The New York Times': {
    call: { path: '/svc/search/v2/articlesearch.json', query: { q: 'election' } },
    respond({ query }) {
      const part = cut((query.page ?? 0) * 10, 10, {
        since: query.begin_date?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'),
        time: logged,
      })
      const docs = part.map((n) => ({
        abstract: 'A summary.',
        web_url: `https://example.com/2023/story-${n}.html`,
        multimedia: [],
        headline: { main: `Story ${n}` },
        keywords: [{ name: 'subject', value: 'Elections', rank: 1 }],
        pub_date: ending(logged(n), '+0000'),
        _id: `nyt://article/${uuid(n)}`,
        word_count: 900,
        uri: `nyt://article/${uuid(n)}`,
      }))
      return { status: 'OK', response: { docs, meta: { hits: part.total, offset: part.start, time: 20 } } }
    },
    records: '/response/docs',
    key: '_id',
    field: '/pub_date',
    param: 'begin_date',
  },
  Polygon: {
    call: { path: '/v3/reference/tickers', query: { market: 'stocks' } },
    respond({ query, headers, path, number }) {
      const part = cut(offsetOf(query.cursor), query.limit ?? 100, { count: 230 })
      const results = part.map((n) => ({
        ticker: `A${String.fromCharCode(65 + Math.floor(n / 26), 65 + (n % 26))}`,
        name: `Company ${n}`,
        market: 'stocks',
        locale: 'us',
        active: true,
        currency_name: 'usd',
        cik: `000${1090000 + Math.floor(n / 2)}`,
        composite_figi: n % 7 ? `BBG${hex(n, 9).toUpperCase()}` : undefined,
        last_updated_utc: changed(n),
      }))
      return {
        results,
        status: 'OK',
        request_id: hex(number, 32),
        count: results.length,
        next_url: part.token && `http://${headers.host}${path}?cursor=${part.token}`,
      }
    },
    records: '/results',
    key: 'ticker',
    field: '/last_updated_utc',
    count: 230,
  },
  Binance: {
    call: { path: '/api/v3/historicalTrades', query: { symbol: 'BTCUSDT', fromId: 28001, limit: 20 } },
    respond({ query }) {
      if (Object.keys(query).some((name) => !['symbol', 'fromId', 'limit'].includes(name)))
        return answer(400, { code: -1104, msg: 'Not all sent parameters were read.' })
      const limit = query.limit ?? 500
      return cut(query.fromId ? query.fromId - 28001 : 47 - limit, limit).map((n) => ({
        id: 28000 + n,
        price: `6700${n % 4}.00000000`,
        qty: '0.01200000',
        quoteQty: '804.00000000',
        time: Date.parse(created(n)),
        isBuyerMaker: n % 2 === 0,
        isBestMatch: true,
      }))
    },
    records: '/',
    key: 'id',
    field: '/time',
  },
}
