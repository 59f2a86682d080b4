// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, day, hex, inUtc, logged, millis, offsetOf, urlTo } from '../simulate'

export default {
  FRED: {
    call: { path: '/fred/series/observations', query: { series_id: 'DFF', file_type: 'json', limit: 20 } },
    respond({ query }) {
      const limit = Number(query.limit ?? 100000)
      const part = cut(query.offset, limit, { since: query.observation_start, time: created })
      const today = { realtime_start: '2024-06-01', realtime_end: '2024-06-01' }
      return {
        ...today,
        observation_start: query.observation_start ?? '1600-01-01',
        observation_end: '9999-12-31',
        units: 'lin',
        order_by: 'observation_date',
        sort_order: 'asc',
        count: part.total,
        offset: part.start,
        limit,
        observations: part.map((n) => ({ ...today, date: day(created(n)), value: `4.3${n % 3}` })),
      }
    },
    records: '/observations',
    key: 'date',
    field: '/date',
    param: 'observation_start',
  },
  openFDA: {
    call: { path: '/food/enforcement.json', query: { limit: 20 } },
    respond({ query }) {
      if (Object.keys(query).some((name) => !['search', 'sort', 'limit', 'skip'].includes(name)))
        return answer(400, { error: { code: 'BAD_REQUEST', message: 'Invalid parameter' } })
      const limit = Number(query.limit ?? 1)
      const part = cut(query.skip, limit)
      const compact = (n) => day(created(n)).replaceAll('-', '')
      const results = part.map((n) => ({
        status: 'Terminated',
        classification: 'Class II',
        openfda: {},
        event_id: `${75000 + Math.floor(n / 3)}`,
        recalling_firm: 'Acme Foods',
        recall_number: `F-0${200 + n}-2023`,
        recall_initiation_date: compact(n % 9),
        report_date: compact(20 + (n % 9)),
      }))
      return results.length
        ? { meta: { last_updated: '2024-06-01', results: { skip: part.start, limit, total: part.total } }, results }
        : answer(404, { error: { code: 'NOT_FOUND', message: 'No matches found!' } })
    },
    records: '/results',
    key: 'recall_number',
  },
  'ClinicalTrials.gov': {
    call: { path: '/api/v2/studies', query: { 'query.cond': 'asthma' } },
    respond({ query }) {
      if (Object.keys(query).some((name) => !/^(query\.|filter\.|pageSize$|pageToken$|countTotal$)/.test(name)))
        return answer(400, 'unknown parameter', { 'content-type': 'text/plain' })
      const posted = (n) => created(400 + ((n * 37) % 101))
      const since = /^AREA\[LastUpdatePostDate\]RANGE\[([\d-]+), ?MAX\]/.exec(query['filter.advanced'])?.[1]
      const part = cut(offsetOf(query.pageToken), query.pageSize ?? 10, { since, time: posted })
      const studies = part.map((n) => ({
        protocolSection: {
          identificationModule: {
            nctId: `NCT0${5000000 + n * 131}`,
            orgStudyIdInfo: { id: `STUDY-${n}` },
            briefTitle: `Study ${n}`,
          },
          statusModule: {
            overallStatus: 'COMPLETED',
            studyFirstSubmitDate: day(created(n)),
            lastUpdateSubmitDate: day(created(397 + ((n * 37) % 101))),
            lastUpdatePostDateStruct: { date: day(posted(n)), type: 'ACTUAL' },
          },
        },
        hasResults: false,
      }))
      return { studies, nextPageToken: part.token }
    },
    records: '/studies',
    key: 'protocol_section_identification_module_nct_id',
    field: '/protocolSection/statusModule/lastUpdatePostDateStruct/date',
    param: 'filter.advanced',
  },
  'USGS Earthquakes': {
    call: { path: '/fdsnws/event/1/query', query: { format: 'geojson', limit: 20 } },
    respond({ query }) {
      const offset = Number(query.offset ?? 1)
      const limit = Number(query.limit ?? 20000)
      if (
        offset < 1 ||
        Object.keys(query).some((name) => !['format', 'limit', 'offset', 'updatedafter'].includes(name))
      )
        return answer(400, 'Error 400: Bad Request', { 'content-type': 'text/plain' })
      const features = cut(offset - 1, limit, { since: inUtc(query.updatedafter) }).map((n) => ({
        type: 'Feature',
        properties: {
          mag: 1 + (n % 9) / 2,
          place: 'Alaska',
          time: Date.parse(logged(n)),
          updated: millis(n),
          net: 'ak',
          code: hex(n, 8),
          type: 'earthquake',
        },
        geometry: { type: 'Point', coordinates: [-150, 61, n] },
        id: `ak${hex(n, 8)}`,
      }))
      return {
        type: 'FeatureCollection',
        metadata: {
          generated: 1717300000000,
          title: 'USGS Earthquakes',
          status: 200,
          limit,
          offset,
          count: features.length,
        },
        features,
        bbox: [-150, 61, 1, -150, 61, 47],
      }
    },
    records: '/features',
    key: 'id',
    field: '/properties/updated',
    param: 'updatedafter',
  },
  'Congress.gov': {
    call: { path: '/v3/bill', query: { format: 'json' } },
    respond(request) {
      const limit = request.query.limit ?? 20
      const part = cut(request.query.offset, limit, { since: request.query.fromDateTime })
      const bills = part.map((n) => {
        const [congress, type, number] = [117 + (n % 2), n % 4 < 2 ? 'HR' : 'S', `${1 + Math.floor(n / 4)}`]
        return {
          congress,
          latestAction: { actionDate: day(created(n)), text: 'Referred to committee.' },
          number,
          originChamber: type === 'S' ? 'Senate' : 'House',
          title: `Act ${n % 15}`,
          type,
          updateDate: changed(n),
          updateDateIncludingText: changed(n),
          url: `https://example.com/v3/bill/${congress}/${type.toLowerCase()}/${number}?format=json`,
        }
      })
      return {
        bills,
        pagination: { count: part.total, next: part.more ? urlTo(request, { offset: part.end, limit }) : undefined },
        request: { contentType: 'application/json', format: 'json' },
      }
    },
    records: '/bills',
    key: 'congress,type,number',
    field: '/updateDate',
    param: 'fromDateTime',
  },
  EIA: {
    call: {
      path: '/v2/electricity/retail-sales/data/',
      query: { frequency: 'monthly', 'data[0]': 'price', length: 20 },
    },
    respond({ query }) {
      const month = (n) => new Date(Date.UTC(2023, Math.floor((n - 1) / 4))).toISOString()
      const part = cut(query.offset, query.length ?? 5000, { since: query.start, time: month })
      const data = part.map((n) => ({
        period: month(n).slice(0, 7),
        stateid: n % 2 ? 'CO' : 'TX',
        stateDescription: n % 2 ? 'Colorado' : 'Texas',
        sectorid: n % 4 < 2 ? 'RES' : 'COM',
        sectorName: n % 4 < 2 ? 'residential' : 'commercial',
        price: `1${n % 5}.2`,
        'price-units': 'cents per kilowatt-hour',
      }))
      return {
        response: {
          total: `${part.total}`,
          dateFormat: 'YYYY-MM',
          frequency: 'monthly',
          data,
          description: 'Electricity sales to ultimate customers',
        },
        request: { command: '/v2/electricity/retail-sales/data/', params: { frequency: 'monthly', data: ['price'] } },
        apiVersion: '2.1.7',
      }
    },
    records: '/response/data',
    key: 'period,stateid,sectorid',
    field: '/period',
    param: 'start',
  },
  'NOAA Climate Data': {
    call: { path: '/cdo-web/api/v2/stations' },
    respond({ query }) {
      const offset = Math.max(1, Number(query.offset ?? 1))
      const limit = Number(query.limit ?? 25)
      const results = cut(offset - 1, limit).map((n) => ({
        elevation: 139,
        mindate: '1948-01-01',
        maxdate: day(created(n)),
        latitude: 31 + n / 100,
        name: `STATION ${n}, AL US`,
        datacoverage: 0.88,
        id: `COOP:0100${10 + n}`,
        elevationUnit: 'METERS',
        longitude: -85.25,
      }))
      return results.length ? { metadata: { resultset: { offset, count: 47, limit } }, results } : {}
    },
    records: '/results',
    key: 'id',
  },
}
